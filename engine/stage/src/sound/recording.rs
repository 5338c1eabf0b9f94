//! Reads WAV and OGG files. A header may lie about the length, so decoding keeps to the limit too.

use std::{io::Cursor, sync::Arc};

use kira::{Frame, sound::static_sound::StaticSoundData};
use symphonia::core::{
    codecs::{CodecParameters, audio::AudioDecoder},
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
};

/// Five minutes at 48 kHz.
const MOST_FRAMES: usize = 14_400_000;
const RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;

pub struct Recording {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("this is not a WAV or OGG Vorbis file that can be read: {error}")
}

fn within_limit(frames: u64) -> Result<(), String> {
    match frames {
        0 => Err("this recording is empty".into()),
        frames if frames > MOST_FRAMES as u64 => {
            Err("this recording has more than the limit of 14,400,000 samples; shorten it".into())
        }
        _ => Ok(()),
    }
}

impl Recording {
    /// Reads the header, and decodes nothing yet.
    pub fn open(bytes: Arc<[u8]>) -> Result<Self, String> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probed =
            symphonia::default::get_probe().probe(&Default::default(), source, Default::default(), Default::default());
        let reader = probed.map_err(unreadable)?;
        let track = reader.default_track(TrackType::Audio).ok_or_else(|| unreadable("it holds no sound"))?;
        let Some(CodecParameters::Audio(format)) = &track.codec_params else {
            return Err(unreadable("it holds no sound"));
        };
        let rate = format.sample_rate.filter(|rate| RATES.contains(rate));
        let rate = rate.ok_or_else(|| unreadable("its sample rate is not from 1 to 384 kHz"))?;
        track.num_frames.map_or(Ok(()), within_limit)?;
        let decoder =
            symphonia::default::get_codecs().make_audio_decoder(format, &Default::default()).map_err(unreadable)?;
        Ok(Self { track: track.id, reader, decoder, rate })
    }

    /// Of more than two channels, the first two are played.
    pub fn decode(mut self) -> Result<StaticSoundData, String> {
        let (mut frames, mut channels) = (Vec::new(), Vec::<Vec<f32>>::new());
        while let Some(packet) = self.reader.next_packet().map_err(unreadable)? {
            if packet.track_id != self.track {
                continue;
            }
            self.decoder.decode(&packet).map_err(unreadable)?.copy_to_vecs_planar(&mut channels);
            if let Some(left) = channels.first().filter(|left| !left.is_empty()) {
                let right = channels.get(1).unwrap_or(left);
                frames.extend(left.iter().zip(right).map(|(left, right)| Frame::new(*left, *right)));
                within_limit(frames.len() as u64)?;
            }
        }
        Ok(StaticSoundData { sample_rate: self.rate, frames: frames.into(), settings: Default::default(), slice: None })
    }
}
