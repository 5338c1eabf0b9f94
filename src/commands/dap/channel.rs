//! Messages to and from the editor.

use std::io::{self, BufReader, BufWriter, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use emmy_dap_types::errors::ServerError;
use emmy_dap_types::requests::Request;
use emmy_dap_types::server::Server;
use serde_json::{Value, json};

pub struct Channel {
    requests: Mutex<Receiver<Request>>,
    sent: AtomicU64,
}

impl Channel {
    pub fn open() -> Arc<Self> {
        let (sender, requests) = channel();
        std::thread::spawn(move || {
            let mut server = Server::new(BufReader::new(io::stdin()), BufWriter::new(io::sink()));
            loop {
                match server.poll_request() {
                    Ok(Some(request)) => drop(sender.send(request)),
                    Err(ServerError::ParseError(error)) => {
                        eprintln!("a request cannot be read, and is passed over: {error:?}")
                    }
                    Ok(None) | Err(_) => break,
                }
            }
        });
        Arc::new(Self { requests: requests.into(), sent: AtomicU64::new(0) })
    }

    pub fn receive(&self, patience: Duration) -> Result<Request, RecvTimeoutError> {
        self.requests.lock().map_or(Err(RecvTimeoutError::Disconnected), |requests| requests.recv_timeout(patience))
    }

    fn send(&self, mut message: Value) {
        let mut output = io::stdout().lock();
        message["seq"] = (self.sent.fetch_add(1, Relaxed) + 1).into();
        let text = message.to_string();
        write!(output, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| output.flush()).ok();
    }

    pub fn respond(&self, request: &Request, result: Result<Value, String>) {
        let (command, seq) = (&json!(request)["command"], request.seq);
        let mut response =
            json!({ "type": "response", "request_seq": seq, "command": command, "success": result.is_ok() });
        match result {
            Ok(body) => response["body"] = body,
            Err(why) => response["message"] = why.into(),
        }
        self.send(response);
    }

    pub fn event(&self, name: &str, body: Value) {
        self.send(json!({ "type": "event", "event": name, "body": body }));
    }

    pub fn print(&self, text: &str) {
        self.event("output", json!({ "category": "stdout", "output": format!("{}\n", text.trim_end()) }));
    }
}

/// Shows the log in the editor's console.
pub struct Output(pub Arc<Channel>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.print(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
