//! Gathers a frame's quads into as few draws and passes as textures, clips and shaders allow.

use std::{ops::Range, rc::Rc};

use super::{
    atlas::Page,
    instance::{Instance, Kind},
};
use crate::{
    draw::{color::Color, list::Blend, rect::Rect},
    shader::Effect,
};

/// Quads past this many in a frame are left out, which keeps their buffer within what every device allows.
const MAX_INSTANCES: usize = 2_000_000;
/// Beyond this many pixels from the window, floats are too coarse to draw with.
const FAR: f32 = 1e7;

/// The texture that a draw reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Page(Page),
    /// What was drawn off screen at this depth.
    Offscreen(usize),
}

/// All that the quads of one draw share, apart from their clip and texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Paint {
    pub blend: Blend,
    /// An index into [`Batch::effects`].
    pub effect: Option<usize>,
}

pub struct Draw {
    pub instances: Range<u32>,
    /// In whole pixels.
    pub scissor: Rect,
    pub source: Source,
    pub paint: Paint,
    /// The kind of all its quads, in a batch that keeps kinds apart.
    pub only: Option<Kind>,
}

/// Draws in a row onto one texture.
#[derive(Hash)]
pub struct Pass {
    /// 0 for the frame itself.
    pub depth: usize,
    pub clear: Option<Color>,
    pub first_draw: usize,
}

#[derive(Default)]
pub struct Batch {
    pub instances: Vec<Instance>,
    pub draws: Vec<Draw>,
    pub passes: Vec<Pass>,
    pub effects: Vec<Rc<Effect>>,
    /// What the quads that are added now are cut to, in whole pixels.
    clip: Rect,
    /// Whether to trade more draws for simpler shaders.
    pub parts_kinds: bool,
    paint: Paint,
    /// The texture and the kind of the last draw, unless the clip, the paint or the pass has changed since.
    joinable: Option<(Source, Option<Kind>)>,
    /// The first quad of each off-screen picture that is being drawn, outermost first.
    open: Vec<usize>,
}

impl Batch {
    pub fn restart(&mut self) {
        self.instances.clear();
        self.draws.clear();
        self.effects.clear();
        self.joinable = None;
        self.passes.splice(.., [Pass { depth: 0, clear: Some(Color::BLACK), first_draw: 0 }]);
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    #[inline]
    pub fn set_clip(&mut self, clip: Rect) {
        if self.clip != clip {
            (self.clip, self.joinable) = (clip, None);
        }
    }

    /// Sets how the quads that are added next are painted.
    #[inline]
    pub fn set_paint(&mut self, blend: Blend, effect: Option<&Rc<Effect>>) {
        if let Some(effect) = effect.filter(|effect| self.effects.last().is_none_or(|last| !Rc::ptr_eq(last, effect))) {
            self.effects.push(effect.clone());
        }
        let blend = if blend == Blend::Add { Blend::Normal } else { blend };
        let paint = Paint { blend, effect: effect.map(|_| self.effects.len() - 1) };
        if self.paint != paint {
            (self.paint, self.joinable) = (paint, None);
        }
    }

    /// Starts off-screen pictures, one inside another, until so many are open.
    #[inline]
    pub fn open_to(&mut self, depth: usize, ground: Color) {
        while self.open.len() < depth {
            self.open.push(self.instances.len());
            self.start_pass(Some(ground));
        }
    }

    fn start_pass(&mut self, clear: Option<Color>) {
        self.passes.push(Pass { depth: self.open.len(), clear, first_draw: self.draws.len() });
        self.joinable = None;
    }

    /// Ends the innermost off-screen picture. Returns its texture, and the bounds of what is on it.
    pub fn close(&mut self) -> (Source, Rect) {
        let (source, first) = (Source::Offscreen(self.open.len()), self.open.pop().unwrap_or_default());
        self.start_pass(None);
        let corners = self.instances[first..].iter().map(Instance::bounds).flat_map(|area| [area.min(), area.max()]);
        (source, Rect::around(corners))
    }

    /// Whether any of an area of pixels would show. One that holds a NaN would not.
    #[inline]
    pub fn shows(&self, area: Rect) -> bool {
        let (min, max) = (area.min(), area.max());
        min.cmplt(self.clip.max()).all() && max.cmpgt(self.clip.min()).all() && area.width + area.height < FAR
    }

    /// Adds a quad if it shows. A shape needs no texture, and so joins any draw.
    #[inline(always)]
    pub fn add(&mut self, instance: Instance, source: Option<Source>) {
        if self.shows(instance.bounds()) {
            self.add_shown(instance, source);
        }
    }

    /// It is inlined so that a quad is written once, in its place.
    #[inline(always)]
    pub fn add_shown(&mut self, instance: Instance, source: Option<Source>) {
        if self.instances.len() >= MAX_INSTANCES {
            return;
        }
        let only = self.parts_kinds.then(|| Kind::ALL[instance.kind as usize & 7]);
        if !self.joinable.is_some_and(|(own, kind)| kind == only && source.is_none_or(|source| source == own)) {
            self.find_draw(source, only);
        }
        self.instances.push(instance);
        self.draws.last_mut().into_iter().for_each(|draw| draw.instances.end += 1);
    }

    /// Starts a draw for the next quad, unless the last one suits it after all.
    #[cold]
    fn find_draw(&mut self, source: Option<Source>, only: Option<Kind>) {
        let (first, next) = (self.passes.last().map_or(0, |pass| pass.first_draw), self.instances.len() as u32);
        let suits = |draw: &Draw| {
            (draw.scissor, draw.only, draw.paint) == (self.clip, only, self.paint)
                && source.is_none_or(|source| source == draw.source)
        };
        if !self.draws[first..].last().is_some_and(suits) {
            let source = source.unwrap_or(Source::Page(Page::default()));
            self.draws.push(Draw { instances: next..next, scissor: self.clip, source, paint: self.paint, only });
        }
        self.joinable = self.draws.last().map(|draw| (draw.source, only));
    }
}
