//! Frame animations, from the content kind `sprite_sheets` and from the JSON that Aseprite exports.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use trellis_content::{Diagnostic, Node};

use super::{flaw::Flaw, rect::Rect};

/// What all the frames of an Aseprite file are called together.
const WHOLE_FILE: &str = "all";
const MOST_FRAMES: usize = 100_000;

pub type Animations = BTreeMap<String, Animation>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Its pixels in the sheet.
    pub region: Rect,
    /// The frame before its clear margins were trimmed off, from the corner of `region`.
    pub whole: Rect,
    seconds: f32,
}

/// It has at least one frame.
#[derive(Clone, Debug)]
pub struct Animation {
    frames: Vec<Frame>,
    /// How often it plays before it rests on its last frame. With none, it loops.
    plays: Option<u32>,
}

impl Animation {
    fn once(&self) -> f32 {
        self.frames.iter().map(|frame| frame.seconds).sum()
    }

    /// Until it rests, or for one that loops, until it starts again.
    pub fn seconds(&self) -> f32 {
        self.once() * self.plays.unwrap_or(1) as f32
    }

    pub fn frame_at(&self, time: f32) -> Frame {
        // A sum of frame times must not fall just short of the frame that it means.
        let time = time.max(0.0) + 1e-4;
        let is_over = self.plays.is_some() && time >= self.seconds();
        let mut left = if is_over { f32::INFINITY } else { time % self.once() };
        let is_showing = |frame: &&Frame| {
            left -= frame.seconds;
            left < 0.0
        };
        *self.frames.iter().find(is_showing).unwrap_or(&self.frames[self.frames.len() - 1])
    }
}

#[derive(Deserialize)]
struct Sheet {
    frame_width: f32,
    frame_height: f32,
    animations: BTreeMap<String, Declared>,
}

#[derive(Deserialize)]
struct Declared {
    frames: Vec<u32>,
    seconds: f32,
    loops: bool,
}

/// Reads an entry of `sprite_sheets`, for a picture of this size.
pub fn declared(node: &Node, size: Vec2) -> Result<Animations, Box<Diagnostic>> {
    let sheet: Sheet = node.read()?;
    let cell = Vec2::new(sheet.frame_width, sheet.frame_height);
    let grid = (size / cell).as_uvec2();
    let animation = |(name, Declared { frames, seconds, loops }): (String, Declared)| {
        let frame = |(index, number): (usize, &u32)| {
            if !(1..=grid.element_product()).contains(number) {
                let message = format!("a sheet of {} columns and {} rows has no frame {number}", grid.x, grid.y);
                let place = node.at(["animations", &name, "frames", &(index + 1).to_string()]).unwrap_or(node);
                let help = "frames count from 1, row by row; check `frame_width` and `frame_height`";
                return Err(Box::new(Diagnostic::error(message).at(place.place.clone()).help(help)));
            }
            let corner = Vec2::new(((number - 1) % grid.x) as f32, ((number - 1) / grid.x) as f32) * cell;
            Ok(Frame { region: Rect::between(corner, corner + cell), whole: Rect::between(Vec2::ZERO, cell), seconds })
        };
        let frames = frames.iter().enumerate().map(frame).collect::<Result<_, _>>()?;
        Ok((name, Animation { frames, plays: (!loops).then_some(1) }))
    };
    sheet.animations.into_iter().map(animation).collect()
}

#[derive(Deserialize)]
struct Export {
    #[serde(deserialize_with = "in_written_order")]
    frames: Vec<ExportedFrame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    #[serde(default)]
    x: u16,
    #[serde(default)]
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ExportedFrame {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    /// In milliseconds.
    duration: std::num::NonZeroU32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    repeat: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// Aseprite writes its frames as a list or as a map, whose order is theirs.
fn in_written_order<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<ExportedFrame>, D::Error> {
    struct Frames;
    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<ExportedFrame>;

        fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
            out.write_str("a list or a map of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| list.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry::<IgnoredAny, _>().transpose()).map(|pair| Ok(pair?.1)).collect()
        }
    }
    from.deserialize_any(Frames)
}

impl ExportedFrame {
    fn within(&self, size: Vec2) -> Option<Frame> {
        let to_rect = |Area { x, y, w, h }| Rect::new(x.into(), y.into(), w.into(), h.into());
        let region = to_rect(self.frame);
        let corner = self.sprite_source_size.map_or(Vec2::ZERO, |kept| -to_rect(kept).min());
        let whole = Rect::between(corner, corner + self.source_size.map_or(region, to_rect).size());
        let frame = Frame { region, whole, seconds: self.duration.get() as f32 / 1000.0 };
        (!self.rotated && !whole.is_empty() && region.max().cmple(size).all()).then_some(frame)
    }
}

impl Tag {
    fn animation(&self, all: &[Frame]) -> Option<Animation> {
        let mut frames = all.get(self.from..=self.to).filter(|frames| !frames.is_empty())?.to_vec();
        let mut plays = self.repeat.as_ref().and_then(|count| count.parse().ok()).filter(|count| *count > 0);
        if matches!(self.direction, Direction::Reverse | Direction::PingpongReverse) {
            frames.reverse();
        }
        if matches!(self.direction, Direction::Pingpong | Direction::PingpongReverse) && frames.len() > 1 {
            let steps = frames.len() - 1;
            frames.extend(frames[1..steps].to_vec().iter().rev());
            // Aseprite counts each way as one play.
            if let Some(ways) = plays {
                let count = (ways as usize).saturating_mul(steps).saturating_add(1).min(MOST_FRAMES);
                (frames, plays) = (frames.iter().copied().cycle().take(count).collect(), Some(1));
            }
        }
        Some(Animation { frames, plays })
    }
}

/// Reads Aseprite's JSON for a picture of this size. Each tag is an animation.
pub fn exported(text: &str, size: Vec2) -> Result<Animations, Flaw> {
    let flaw = |message: String, line| Flaw { message: format!("{message}; export the sheet again"), line };
    let line_of = |word: &str, count| {
        text.match_indices(word).nth(count).map_or(1, |(at, _)| text[..at].matches('\n').count() as u32 + 1)
    };
    let export: Export = serde_json::from_str(text)
        .map_err(|error| flaw(format!("this is not the JSON that Aseprite exports: {error}"), error.line() as u32))?;
    let frame = |(index, frame): (usize, &ExportedFrame)| {
        let message = || format!("frame {} is rotated, or lies outside the picture of {size}", index + 1);
        frame.within(size).ok_or_else(|| flaw(message(), line_of("\"frame\"", index)))
    };
    let frames: Vec<_> = export.frames.iter().enumerate().map(frame).collect::<Result<_, _>>()?;
    if frames.is_empty() {
        return Err(flaw("this sheet has no frames".into(), 1));
    }
    let (mut animations, mut total) = (Animations::new(), 0);
    for (index, tag) in export.meta.frame_tags.iter().enumerate() {
        let refuse = |why: String| flaw(format!("the tag `{}` {why}", tag.name), line_of("\"from\"", index));
        if tag.repeat.as_ref().is_some_and(|count| count.parse::<u32>().is_err()) {
            return Err(refuse("has a `repeat` that is not a count".into()));
        }
        let animation = tag.animation(&frames);
        let animation =
            animation.ok_or_else(|| refuse(format!("is not within the sheet's {} frames", frames.len())))?;
        total += animation.frames.len();
        if total > MOST_FRAMES {
            return Err(refuse(format!("takes the tags past the limit of {MOST_FRAMES} frames")));
        } else if animations.insert(tag.name.clone(), animation).is_some() {
            return Err(refuse("has the name of another".into()));
        }
    }
    animations.entry(WHOLE_FILE.into()).or_insert(Animation { frames, plays: None });
    Ok(animations)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three frames of 8 px in a row, written as a map whose keys are out of alphabetical order.
    fn sheet(tag: &str) -> Result<Animations, Flaw> {
        let frame =
            |x| format!(r#""{}": {{ "frame": {{ "x": {x}, "y": 0, "w": 8, "h": 8 }}, "duration": 100 }}"#, 99 - x);
        let frames = [0, 8, 16].map(frame).join(",\n");
        exported(
            &format!("{{ \"frames\": {{\n{frames} }},\n\"meta\": {{ \"frameTags\": [{tag}] }} }}"),
            Vec2::new(24.0, 8.0),
        )
    }

    #[test]
    fn tags_play_in_their_direction_and_as_often_as_they_say() {
        for (settings, order) in [
            (r#""direction": "forward""#, [0, 1, 2, 0, 1, 2, 0]),
            (r#""direction": "reverse", "repeat": "1""#, [2, 1, 0, 0, 0, 0, 0]),
            (r#""direction": "pingpong""#, [0, 1, 2, 1, 0, 1, 2]),
            (r#""direction": "pingpong_reverse", "repeat": "2""#, [2, 1, 0, 1, 2, 2, 2]),
        ] {
            let run = &sheet(&format!(r#"{{ "name": "run", "from": 0, "to": 2, {settings} }}"#)).unwrap()["run"];
            let shown: [u8; 7] = std::array::from_fn(|step| run.frame_at(step as f32 * 0.1).region.x as u8 / 8);
            assert_eq!(shown, order, "{settings}");
        }
    }

    #[test]
    fn a_bad_tag_gives_its_line() {
        for tag in
            [r#"{ "name": "a", "from": 2, "to": 3 }"#, r#"{ "name": "a", "from": 1, "to": 0 }"#, "{ \"name\": 1 }"]
        {
            assert_eq!(sheet(tag).unwrap_err().line, 5, "{tag}");
        }
    }
}
