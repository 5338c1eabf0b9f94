//! A WebSocket that never makes its caller wait.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};

use crate::platform::frames::Frame;

pub(super) const MOST_FRAME_BYTES: usize = 64 << 10;
const MOST_UNSENT_BYTES: usize = 16 << 20;

type Open = WebSocket<MaybeTlsStream<TcpStream>>;

pub(crate) struct Socket {
    opening: Receiver<Result<Open, Error>>,
    open: Option<Open>,
}

pub(super) fn limits() -> WebSocketConfig {
    let sized =
        WebSocketConfig::default().max_message_size(Some(MOST_FRAME_BYTES)).max_frame_size(Some(MOST_FRAME_BYTES));
    sized.read_buffer_size(4096).max_write_buffer_size(MOST_UNSENT_BYTES)
}

fn connect(url: &str) -> Result<Open, Error> {
    // No redirect is followed, as the player has agreed to this address alone.
    let (socket, _) = tungstenite::client::connect_with_config(url, Some(limits()), 0)?;
    match socket.get_ref() {
        MaybeTlsStream::Plain(stream) => stream.set_nonblocking(true)?,
        MaybeTlsStream::Rustls(stream) => stream.sock.set_nonblocking(true)?,
        _ => {}
    }
    Ok(socket)
}

/// Why a connection failed, for the player. It never quotes the address, which holds their secret key.
fn why_not_open(error: Error) -> String {
    match error {
        Error::Url(_) => "nothing answers there".to_owned(),
        Error::Io(error) => match error.get_ref().and_then(|cause| cause.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(_)) => {
                "its certificate is out of date, for another name, or not from a public authority".to_owned()
            }
            _ if error.kind() == ErrorKind::UnexpectedEof => "it hung up, as a ws:// relay does to wss://".to_owned(),
            _ => error.to_string(),
        },
        _ => "what answers there is not a Trellis relay".to_owned(),
    }
}

impl Drop for Socket {
    /// Closing at once could lose the last frames, which say why this player has gone.
    fn drop(&mut self) {
        let Some(mut socket) = self.open.take() else { return };
        std::thread::spawn(move || {
            socket.close(None).ok();
            for _ in 0..200 {
                match socket.flush().and_then(|()| socket.read()) {
                    Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                        std::thread::sleep(Duration::from_millis(10))
                    }
                    Err(_) => break,
                    Ok(_) => {}
                }
            }
        });
    }
}

impl Socket {
    pub fn open(url: &str) -> Self {
        let (url, (done, opening)) = (url.to_owned(), channel());
        std::thread::spawn(move || done.send(connect(&url)).ok());
        Self { opening, open: None }
    }

    /// A frame that cannot be sent is lost with the connection, which `receive` then reports.
    pub fn send(&mut self, frame: Frame) {
        let message = match frame {
            Frame::Text(text) => Message::text(text),
            Frame::Binary(bytes) => Message::binary(bytes),
        };
        self.open.as_mut().map(|socket| socket.send(message));
    }

    /// The next frame if one has come, or why none ever will.
    pub fn receive(&mut self) -> Result<Option<Frame>, String> {
        if let Ok(opened) = self.opening.try_recv() {
            self.open = Some(opened.map_err(why_not_open)?);
        }
        let Some(socket) = &mut self.open else { return Ok(None) };
        socket.flush().ok();
        match socket.read() {
            Ok(Message::Text(text)) => Ok(Some(Frame::Text(text.to_string()))),
            Ok(Message::Binary(bytes)) => Ok(Some(Frame::Binary(bytes.into()))),
            Ok(_) => Ok(None),
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_to_connect_does_not_show_the_key() {
        let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let error = connect(&format!("ws://{closed}/ROOM?key=SECRET")).unwrap_err();
        assert_eq!(why_not_open(error), "nothing answers there");
    }
}
