//! The browser's own WebSocket. `web/site/socket.js` is the other side.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr};

use wasm_bindgen::prelude::wasm_bindgen;

use crate::platform::frames::Frame;

#[wasm_bindgen(js_namespace = trellisPage)]
extern "C" {
    type Connection;
    fn connect(url: &str) -> Connection;
    #[wasm_bindgen(method)]
    fn send(this: &Connection, bytes: &[u8], is_text: bool);
    /// The first byte is 1 for text.
    #[wasm_bindgen(method)]
    fn take(this: &Connection) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn failure(this: &Connection) -> Option<String>;
    #[wasm_bindgen(method)]
    fn close(this: &Connection);
}

pub(crate) struct Socket(Connection);

impl Socket {
    pub fn open(url: &str) -> Self {
        Self(connect(url))
    }

    pub fn send(&mut self, frame: Frame) {
        match frame {
            Frame::Text(text) => self.0.send(text.as_bytes(), true),
            Frame::Binary(bytes) => self.0.send(&bytes, false),
        }
    }

    pub fn receive(&mut self) -> Result<Option<Frame>, String> {
        match self.0.take().as_deref() {
            Some([1, text @ ..]) => Ok(Some(Frame::Text(String::from_utf8_lossy(text).into()))),
            Some([_, bytes @ ..]) => Ok(Some(Frame::Binary(bytes.into()))),
            _ => self.0.failure().map_or(Ok(None), Err),
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// A page cannot listen.
pub(crate) struct Relay;

impl Relay {
    pub fn listen(_: &str) -> io::Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }
}

pub(crate) fn own_address() -> IpAddr {
    Ipv4Addr::LOCALHOST.into()
}
