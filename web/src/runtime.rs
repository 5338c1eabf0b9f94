//! What a process would have had done for it: a heap, a clock, a log and a word on a panic.

use std::alloc::{GlobalAlloc, Layout};
use std::io::Write;

use tracing_subscriber::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::page;

unsafe extern "C" {
    fn __wasm_call_ctors();
    fn aligned_alloc(align: usize, size: usize) -> *mut u8;
    fn realloc(old: *mut u8, size: usize) -> *mut u8;
    fn free(old: *mut u8);
}

/// The C library's heap. Two allocators would each take the module's memory for their own.
struct CHeap;

#[global_allocator]
static HEAP: CHeap = CHeap;

/// What `realloc` keeps to.
const C_ALIGNMENT: usize = 16;

// SAFETY: each call goes to the C function with the same contract, and a block that `realloc` could misalign is copied.
unsafe impl GlobalAlloc for CHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { aligned_alloc(layout.align(), layout.size()) }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        unsafe { free(block) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            if layout.align() <= C_ALIGNMENT {
                return realloc(block, size);
            }
            let moved = aligned_alloc(layout.align(), size);
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                free(block);
            }
            moved
        }
    }
}

/// The clock of `runtime.cpp`.
#[unsafe(no_mangle)]
extern "C" fn trellis_seconds() -> f64 {
    thread_local!(static START: web_time::Instant = web_time::Instant::now());
    START.with(|start| start.elapsed().as_secs_f64())
}

struct Console;

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        page::log(String::from_utf8_lossy(bytes).trim_end());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[wasm_bindgen(start)]
fn start() {
    // SAFETY: this runs once, before any other code of the module.
    unsafe { __wasm_call_ctors() };
    std::panic::set_hook(Box::new(|panic| page::crashed(&panic.to_string())));
    let only_ours = tracing_subscriber::filter::filter_fn(|event| event.target().starts_with("trellis"));
    let plain =
        tracing_subscriber::fmt::layer().with_writer(|| Console).without_time().with_level(false).with_target(false);
    tracing_subscriber::registry().with(plain.with_filter(only_ours)).init();
}
