//! What the bindings of one VM share: the stage, and the art, fonts, actions and sounds that they have looked up.

use std::{
    cell::{Cell, Ref, RefCell, RefMut},
    rc::Rc,
    sync::Arc,
};

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, Table};
use rustc_hash::FxHashMap;
use trellis_content::Asset;
use trellis_core::Loaded;

use crate::{
    Stage,
    draw::{
        animation::Animation,
        art::Art,
        canvas::Canvas,
        fonts::{Font, Fonts, ROLES},
    },
    input::{Action, Input},
    library,
    shader::Shader,
    sound::clip::Clip,
    unknown,
};

/// Files and composites together.
const MAX_NAMES: usize = 16_384;

/// The names that it has looked up hold until the next reload replaces it.
pub(super) struct Context {
    pub stage: Stage,
    pub loaded: Loaded,
    /// An old replay may name what the game no longer has, and is still worth watching.
    forgives: bool,
    /// Records refer to art and animations by their places in these.
    pub arts: RefCell<Vec<(String, Rc<Art>)>>,
    pub animations: RefCell<Vec<Animation>>,
    art_numbers: RefCell<FxHashMap<String, usize>>,
    animation_numbers: RefCell<FxHashMap<(usize, String), usize>>,
    pub fonts: RefCell<Rc<Fonts>>,
    /// The font that each of the built-in names stands for.
    roles: Cell<[Font; ROLES.len()]>,
    shaders: RefCell<FxHashMap<String, Rc<Shader>>>,
    pub actions: RefCell<FxHashMap<Box<[u8]>, Action>>,
    clips: RefCell<FxHashMap<(String, bool), Arc<Clip>>>,
}

fn own_roles(fonts: &Fonts) -> [Font; ROLES.len()] {
    ROLES.map(|role| fonts.find(role).unwrap_or_default())
}

impl Context {
    pub fn new(stage: &Stage, loaded: &Loaded) -> Self {
        let fonts = stage.shared.library.fonts(Some(&loaded.sources), &[]);
        let (arts, animations, art_numbers, animation_numbers, shaders, actions, clips) = Default::default();
        let (stage, loaded, forgives) = (stage.clone(), loaded.clone(), loaded.sources.bundled);
        let (roles, fonts) = (own_roles(&fonts).into(), fonts.into());
        Self {
            stage,
            loaded,
            forgives,
            arts,
            animations,
            art_numbers,
            animation_numbers,
            fonts,
            roles,
            shaders,
            actions,
            clips,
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
        let name = String::from_utf8_lossy(name);
        self.art_numbers.borrow().contains_key(&*name) || self.loaded.sources.art(&name).is_some()
    }

    /// The number of the art of this name, which is made if it is new.
    pub fn keep_art(&self, name: &str, make: impl FnOnce() -> Result<Rc<Art>, String>) -> Result<usize, String> {
        if let Some(number) = self.art_numbers.borrow().get(name) {
            return Ok(*number);
        }
        let (art, mut arts) = (make()?, self.arts.borrow_mut());
        if arts.len() >= MAX_NAMES {
            return Err(format!("there are already {MAX_NAMES} pictures; compose each once and keep its name"));
        }
        self.art_numbers.borrow_mut().insert(name.to_owned(), arts.len());
        arts.push((name.to_owned(), art));
        Ok(arts.len() - 1)
    }

    pub fn art_number(&self, name: &[u8]) -> Result<usize, String> {
        let name = String::from_utf8_lossy(name);
        self.keep_art(&name, || match self.stage.shared.library.art(&self.loaded, &name) {
            Some(art) => Ok(art),
            None if self.forgives => Ok(Art::placeholder(&self.fonts.borrow()).into()),
            None => Err(unknown("art", &name, self.loaded.sources.asset_names(Asset::Art))),
        })
    }

    pub fn art(&self, name: &[u8]) -> Result<Rc<Art>, String> {
        self.art_number(name).map(|number| self.arts.borrow()[number].1.clone())
    }

    /// An animation that is forgiven for being absent has a number that none has.
    pub fn animation_number(&self, art: usize, name: &str) -> Result<usize, String> {
        let key = (art, name.to_owned());
        if let Some(number) = self.animation_numbers.borrow().get(&key) {
            return Ok(*number);
        }
        let (art_name, art) = self.arts.borrow().get(art).cloned().ok_or("this art is unknown")?;
        let mut all = library::animations(&self.loaded, &art_name, &art).map_err(|fault| fault.to_string())?;
        let Some(animation) = all.remove(name) else {
            let why = format!("for `{art_name}`, {}", unknown("animation", name, all.keys().map(String::as_str)));
            return if self.forgives { Ok(u32::MAX as usize) } else { Err(why) };
        };
        let mut animations = self.animations.borrow_mut();
        self.animation_numbers.borrow_mut().insert(key, animations.len());
        animations.push(animation);
        Ok(animations.len() - 1)
    }

    fn unknown_font(&self, name: &str, roles: &[&str]) -> Result<Font, String> {
        let known = self.loaded.sources.asset_names(Asset::Font).into_iter().chain(roles.iter().copied());
        if self.forgives { Ok(Font::default()) } else { Err(unknown("font", name, known)) }
    }

    pub fn font(&self, name: &[u8]) -> Result<Font, String> {
        if let Some(role) = ROLES.iter().position(|role| role.as_bytes() == name) {
            return Ok(self.roles.get()[role]);
        }
        let name = String::from_utf8_lossy(name);
        self.fonts.borrow().find(&name).map_or_else(|| self.unknown_font(&name, &ROLES), Ok)
    }

    /// Has built-in names stand for packages' files, and puts some files first among the fallbacks.
    pub fn use_fonts(&self, given: &[(String, String)], fallbacks: &[String]) -> Result<(), String> {
        let fonts = self.stage.shared.library.fonts(Some(&self.loaded.sources), fallbacks);
        let file =
            |name: &str, instead_of| fonts.file(name, instead_of).map_or_else(|| self.unknown_font(name, &[]), Ok);
        let mut roles = own_roles(&fonts);
        for (role, name) in given {
            let role =
                ROLES.iter().position(|known| known == role).ok_or_else(|| unknown("built-in font", role, ROLES))?;
            roles[role] = file(name, roles[role])?;
        }
        fallbacks.iter().try_for_each(|name| file(name, Font::default()).map(drop))?;
        self.roles.set(roles);
        self.fonts.replace(fonts);
        Ok(())
    }

    pub fn shader(&self, name: &str) -> Result<Rc<Shader>, String> {
        if let Some(shader) = self.shaders.borrow().get(name) {
            return Ok(shader.clone());
        }
        let sources = &self.loaded.sources;
        let shader = match sources.asset(Asset::Shader, name) {
            Some(file) => {
                self.stage.shared.library.shader(file).map_err(|flaw| flaw.in_file(sources, file).to_string())?
            }
            None if self.forgives => Shader::plain().into(),
            None => return Err(unknown("shader", name, sources.asset_names(Asset::Shader))),
        };
        Ok(self.shaders.borrow_mut().entry(name.to_owned()).or_insert(shader).clone())
    }

    pub fn forgives(&self) -> bool {
        self.forgives
    }

    /// An action as content has it, whatever the player has bound to it since.
    pub fn written_action(&self, name: &str) -> Result<Action, String> {
        let kind = self.loaded.content.kinds.get("actions");
        match kind.and_then(|kind| kind.get(name)) {
            Some(node) => Ok(Action::read(node).0),
            None if self.forgives => Ok(Action::default()),
            None => Err(unknown("action", name, kind.iter().flat_map(|kind| kind.ids()))),
        }
    }

    pub fn action(&self, name: &[u8]) -> Result<Action, String> {
        if let Some(action) = self.actions.borrow().get(name) {
            return Ok(*action);
        }
        let action = self.written_action(&String::from_utf8_lossy(name))?;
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
