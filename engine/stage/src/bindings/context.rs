//! What the bindings of one module share: the stage, and the art, actions and sounds that they have looked up.

use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
    sync::Arc,
};

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, Table};
use rustc_hash::FxHashMap;
use trellis_core::Loaded;

use crate::{
    Stage,
    draw::{art::Art, canvas::Canvas},
    input::{Action, Input},
    sound::clip::Clip,
    unknown,
};

/// What one module of one VM works with. The names that it has looked up hold until the next reload replaces it.
pub(super) struct Context {
    pub stage: Stage,
    pub loaded: Loaded,
    /// An old replay may name what the game no longer has, and is still worth watching.
    pub forgives: bool,
    pub arts: RefCell<FxHashMap<Box<[u8]>, Rc<Art>>>,
    actions: RefCell<FxHashMap<Box<[u8]>, Action>>,
    clips: RefCell<FxHashMap<(String, bool), Arc<Clip>>>,
    placeholder: Rc<Art>,
}

impl Context {
    pub fn new(stage: &Stage, loaded: &Loaded) -> Self {
        Self {
            stage: stage.clone(),
            loaded: loaded.clone(),
            forgives: loaded.sources.bundled,
            arts: RefCell::default(),
            actions: RefCell::default(),
            clips: RefCell::default(),
            placeholder: Rc::new(Art::placeholder()),
        }
    }

    /// Adds a function that is called too seldom to need `raw`.
    pub fn define<A: FromLuaMulti, R: IntoLuaMulti>(
        self: &Rc<Self>,
        lua: &Lua,
        module: &Table,
        name: &str,
        body: impl Fn(&Lua, &Self, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let context = self.clone();
        module.raw_set(name, lua.create_function(move |lua, arguments| body(lua, &context, arguments))?)
    }

    pub fn canvas(&self) -> RefMut<'_, Canvas> {
        self.stage.shared.canvas.borrow_mut()
    }

    pub fn input(&self) -> Ref<'_, Input> {
        self.stage.shared.input.borrow()
    }

    pub fn has_art(&self, name: &[u8]) -> bool {
        self.arts.borrow().contains_key(name) || self.loaded.sources.art(&String::from_utf8_lossy(name)).is_some()
    }

    pub fn art(&self, name: &[u8]) -> Result<Rc<Art>, String> {
        if let Some(art) = self.arts.borrow().get(name) {
            return Ok(art.clone());
        }
        let text = String::from_utf8_lossy(name);
        let art = match self.loaded.sources.art(&text) {
            Some(file) => self.stage.art(file),
            None if self.forgives => return Ok(self.placeholder.clone()),
            None => return Err(unknown("art", &text, self.loaded.sources.art_names())),
        };
        self.arts.borrow_mut().insert(name.into(), art.clone());
        Ok(art)
    }

    pub fn action(&self, name: &[u8]) -> Result<Action, String> {
        if let Some(action) = self.actions.borrow().get(name) {
            return Ok(*action);
        }
        let (text, kind) = (String::from_utf8_lossy(name), self.loaded.content.kinds.get("actions"));
        let action = match kind.and_then(|kind| kind.get(&text)) {
            Some(node) => Action::read(node).0,
            None if self.forgives => return Ok(Action::default()),
            None => return Err(unknown("action", &text, kind.iter().flat_map(|kind| kind.ids()))),
        };
        self.actions.borrow_mut().insert(name.into(), action);
        Ok(action)
    }

    pub fn clip(&self, name: &str, is_music: bool) -> Result<Option<Arc<Clip>>, String> {
        let key = (name.to_owned(), is_music);
        if let Some(clip) = self.clips.borrow().get(&key) {
            return Ok(Some(clip.clone()));
        }
        match Clip::find(&self.loaded, name, is_music) {
            Ok(clip) => Ok(Some(self.clips.borrow_mut().entry(key).or_insert(Arc::new(clip)).clone())),
            Err(_) if self.forgives => Ok(None),
            Err(message) => Err(message),
        }
    }
}
