//! Messages to and from the editor.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use emmy_dap_types::requests::Request;
use serde_json::{Value, json};

pub struct Channel {
    requests: Mutex<Receiver<Request>>,
    sent: AtomicU64,
}

/// The next message, or none at the end of the input.
fn read(input: &mut impl BufRead) -> Option<Value> {
    let headers = input.lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let length = headers.filter_map(|line| line.strip_prefix("Content-Length:")?.trim().parse().ok()).last()?;
    serde_json::from_reader(input.take(length)).ok()
}

impl Channel {
    pub fn open() -> Arc<Self> {
        let (sender, requests) = channel();
        let channel = Arc::new(Self { requests: requests.into(), sent: AtomicU64::new(0) });
        let own = channel.clone();
        std::thread::spawn(move || {
            while let Some(Value::Object(mut message)) = read(&mut io::stdin().lock()) {
                // The protocol lets a request leave these out, and its types do not.
                message.entry("arguments").or_insert(json!({}));
                let message = Value::Object(message);
                match serde_json::from_value(message.clone()) {
                    Ok(request) => drop(sender.send(request)),
                    Err(error) => own.respond_to(&message, Err(format!("This request cannot be read: {error}."))),
                }
            }
        });
        channel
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
        self.respond_to(&json!(request), result);
    }

    fn respond_to(&self, request: &Value, result: Result<Value, String>) {
        let mut response = json!({ "type": "response", "request_seq": request["seq"], "command": request["command"], "success": result.is_ok() });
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
