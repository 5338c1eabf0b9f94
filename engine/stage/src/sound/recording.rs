//! Reads WAV, OGG, MP3 and FLAC files. A header may lie about the length, so decoding keeps to the limit too.

use std::{io::Cursor, sync::Arc};

use kira::{Frame, sound::static_sound::StaticSoundData};
use symphonia::core::{
    codecs::{CodecParameters, audio::AudioDecoder},
    errors::Error,
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
};

use super::jobs::pause;

/// Five minutes at 48 kHz.
const MOST_FRAMES: usize = 14_400_000;
const RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;

pub struct Recording {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    /// The frames that the header claims.
    length: Option<u64>,
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!(
        "this is not a WAV, OGG Vorbis, MP3 or FLAC file that can be read ({error}); Opus and AAC must be converted"
    )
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
        Self::on_track(probed.map_err(unreadable)?)
    }

    fn on_track(reader: Box<dyn FormatReader>) -> Result<Self, String> {
        let track = reader.default_track(TrackType::Audio).ok_or_else(|| unreadable("it holds no sound"))?;
        let Some(CodecParameters::Audio(format)) = &track.codec_params else {
            return Err(unreadable("it holds no sound"));
        };
        let rate = format.sample_rate.filter(|rate| RATES.contains(rate));
        let rate = rate.ok_or_else(|| unreadable("its sample rate is not from 1 to 384 kHz"))?;
        let decoder =
            symphonia::default::get_codecs().make_audio_decoder(format, &Default::default()).map_err(unreadable)?;
        Ok(Self { track: track.id, length: track.num_frames, reader, decoder, rate })
    }

    /// Fails unless it would play. It is decoded whole only if its header gives no length that can be believed.
    pub fn check(self) -> Result<(), String> {
        let is_believable = self.length.is_some_and(|length| within_limit(length).is_ok());
        pollster::block_on(self.decode_up_to(if is_believable { 1 } else { usize::MAX })).map(drop)
    }

    /// Of more than two channels, the first two are played.
    pub async fn decode(self) -> Result<StaticSoundData, String> {
        self.decode_up_to(usize::MAX).await
    }

    /// As other players do, it plays a file that is cut short as far as it goes, and skips a packet that is damaged.
    async fn decode_up_to(mut self, enough: usize) -> Result<StaticSoundData, String> {
        let (mut frames, mut channels, sample_rate) = (Vec::new(), Vec::<Vec<f32>>::new(), self.rate);
        while frames.len() < enough {
            pause().await;
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track => packet,
                Ok(Some(_)) => continue,
                // Joining two OGG files gives two streams in a row.
                Err(Error::ResetRequired) => {
                    self = Self::on_track(self.reader)?;
                    continue;
                }
                Err(error) if frames.is_empty() => return Err(unreadable(error)),
                Ok(None) | Err(_) => break,
            };
            let Ok(decoded) = self.decoder.decode(&packet) else { continue };
            decoded.copy_to_vecs_planar(&mut channels);
            if let Some(left) = channels.first().filter(|left| !left.is_empty()) {
                let right = channels.get(1).unwrap_or(left);
                frames.extend(left.iter().zip(right).map(|(left, right)| Frame::new(*left, *right)));
                within_limit(frames.len() as u64)?;
            }
        }
        within_limit(frames.len() as u64)?;
        Ok(StaticSoundData { sample_rate, frames: frames.into(), settings: Default::default(), slice: None })
    }
}
