//! The canonical bytes of plain data: equal data gives equal bytes, whatever its tables' history.
//!
//! A value is a tag and its payload. Counts and lengths are LEB128, other numbers little-endian `f64`. A map's keys are
//! sorted: booleans, numbers, then strings by their bytes. State hashes are XXH3 of these bytes, and checkpoints in
//! saves are these bytes, so the encoding is a stored format.

use super::data::Data;

pub(super) const NIL: u8 = 0;
pub(super) const FALSE: u8 = 1;
pub(super) const TRUE: u8 = 2;
pub(super) const WHOLE: u8 = 3;
pub(super) const NUMBER: u8 = 4;
pub(super) const TEXT: u8 = 5;
pub(super) const BYTES: u8 = 6;
pub(super) const LIST: u8 = 7;
pub(super) const MAP: u8 = 8;

/// How deep tables may nest. The JSON form can take three levels for each, and readers stop at 128.
pub(super) const MAX_DEPTH: usize = 32;
pub(super) const MAX_VALUES: usize = 16_000_000;

pub(super) fn write_count(out: &mut Vec<u8>, tag: u8, mut count: usize) {
    out.push(tag);
    while count >= 0x80 {
        out.push(count as u8 | 0x80);
        count >>= 7;
    }
    out.push(count as u8);
}

pub(super) fn write_number(out: &mut Vec<u8>, number: f64) {
    if f64::from(number as u32).to_bits() == number.to_bits() {
        write_count(out, WHOLE, number as usize);
    } else {
        out.push(NUMBER);
        out.extend(number.to_le_bytes());
    }
}

pub(super) fn write_bytes(out: &mut Vec<u8>, tag: u8, bytes: &[u8]) {
    write_count(out, tag, bytes.len());
    out.extend_from_slice(bytes);
}

pub(super) fn write_data(out: &mut Vec<u8>, data: &Data) {
    match data {
        Data::Nil => out.push(NIL),
        Data::Bool(value) => out.push(if *value { TRUE } else { FALSE }),
        Data::Number(number) => write_number(out, *number),
        Data::Text(text) => write_bytes(out, TEXT, text.as_bytes()),
        Data::Bytes(bytes) => write_bytes(out, BYTES, bytes),
        Data::List(items) => {
            write_count(out, LIST, items.len());
            items.iter().for_each(|item| write_data(out, item));
        }
        Data::Map(pairs) => {
            write_count(out, MAP, pairs.len());
            for (key, value) in pairs {
                write_data(out, key);
                write_data(out, value);
            }
        }
    }
}
