//! Answers the editor's requests, while scripts run and while they are stopped.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use emmy_dap_types::requests::{Command, EvaluateArguments, Request, SetBreakpointsArguments};
use serde_json::{Value, json};
use trellis_content::Sources;
use trellis_core::{Breakpoint, Client, Debugger, Frame, Halt, Reason, Resume, Variable};
use trellis_stage::Pump;

use super::channel::Channel;

/// How often a stopped game's window is seen to.
const PATIENCE: Duration = Duration::from_millis(15);

pub struct Adapter {
    channel: Arc<Channel>,
    /// The files on disk, by which a path is matched with a script.
    sources: RefCell<Option<Sources>>,
    /// The scripts that differ from those files, as a replay's may. A source's reference counts from 1.
    copies: RefCell<Vec<(String, String, String)>>,
    pump: RefCell<Option<Rc<Pump>>>,
    has_left: Cell<bool>,
    /// The scripts that have breakpoints.
    marked: RefCell<Vec<(String, String)>>,
}

fn describe(variable: Variable) -> Value {
    json!({ "name": variable.name, "value": variable.shown, "result": variable.shown, "variablesReference": variable.handle })
}

/// The first line from this one on that is more than a comment or the opening of a branch.
fn line_with_code(text: &str, line: usize) -> Option<usize> {
    let is_code =
        |line: &str| !["", "else", "do", "repeat"].contains(&line.split("--").next().unwrap_or_default().trim());
    text.lines().zip(1..).skip(line.saturating_sub(1)).find(|(line, _)| is_code(line)).map(|(_, number)| number)
}

impl Adapter {
    pub fn new(channel: Arc<Channel>) -> Self {
        let (sources, copies, pump, has_left, marked) = Default::default();
        Self { channel, sources, copies, pump, has_left, marked }
    }

    pub fn keep_alive(&self, pump: Rc<Pump>) {
        self.pump.replace(Some(pump));
    }

    pub fn has_left(&self) -> bool {
        self.has_left.get()
    }

    /// Lets a window close in good order, so that its run is saved. With none, there is nothing to keep.
    fn leave(&self, debugger: &Debugger) {
        if self.pump.borrow().is_none() {
            std::process::exit(0);
        }
        self.has_left.set(true);
        self.marked.take().iter().for_each(|(package, key)| debugger.set_breakpoints(package, key, Vec::new()));
        debugger.set_watches(Vec::new());
        debugger.stop_on_errors(false);
    }

    fn next(&self, debugger: &Debugger, patience: Duration) -> Option<Request> {
        let received = self.channel.receive(patience);
        if matches!(received, Err(RecvTimeoutError::Disconnected)) {
            self.leave(debugger);
        }
        received.ok()
    }

    /// Serves until the editor has launched something and set its breakpoints.
    pub fn configure<T>(
        &self,
        debugger: &Debugger,
        open: impl Fn(Value) -> Result<(Option<Sources>, T), String>,
    ) -> Option<T> {
        let mut target = None;
        loop {
            let request = self.channel.receive(Duration::MAX).ok()?;
            match &request.command {
                Command::Launch(launch) => {
                    let opened = open(launch.additional_data.clone().unwrap_or(json!({})));
                    self.channel.respond(&request, opened.as_ref().map(|_| json!({})).map_err(Clone::clone));
                    if let Ok((sources, opened)) = opened {
                        (*self.sources.borrow_mut(), target) = (sources, Some(opened));
                        self.channel.event("initialized", json!({}));
                    }
                }
                Command::ConfigurationDone if target.is_some() => {
                    self.channel.respond(&request, Ok(json!({})));
                    debugger.poll();
                    return target;
                }
                _ => self.serve(debugger, None, &request),
            }
        }
    }

    /// Serves until the editor goes, once what it launched has ended.
    pub fn linger(&self, debugger: &Debugger) {
        self.pump.take();
        while !self.has_left()
            && let Some(request) = self.next(debugger, Duration::MAX)
        {
            self.serve(debugger, None, &request);
        }
    }

    fn serve(&self, debugger: &Debugger, halt: Option<&Halt>, request: &Request) {
        self.channel.respond(request, self.answer(debugger, halt, &request.command));
        if matches!(request.command, Command::Disconnect(_) | Command::Terminate(_)) {
            self.leave(debugger);
        }
    }

    fn set_breakpoints(&self, debugger: &Debugger, wanted: &SetBreakpointsArguments) -> Value {
        let copy = wanted
            .source
            .source_reference
            .and_then(|number| self.copies.borrow().get(usize::try_from(number).ok()?.checked_sub(1)?).cloned());
        let script = copy.or_else(|| {
            let (path, sources) = (Path::new(wanted.source.path.as_ref()?).canonicalize().ok()?, self.sources.borrow());
            let mut files = sources
                .iter()
                .flat_map(|own| &own.packages)
                .flat_map(|own| own.files.iter().map(move |file| (own, file)));
            let (package, (key, _)) = files.find(|(_, (_, file))| {
                file.disk.as_ref().is_some_and(|disk| disk.canonicalize().is_ok_and(|disk| disk == path))
            })?;
            Some((package.manifest.id.clone(), key.clone(), std::fs::read_to_string(path).ok()?))
        });
        let (mut set, mut answers) = (Vec::new(), Vec::new());
        for breakpoint in wanted.breakpoints.iter().flatten() {
            let line = script.as_ref().and_then(|(.., text)| line_with_code(text, breakpoint.line as usize));
            let why = line.is_none().then_some("No script of this game or its mods has code here.");
            answers.push(json!({ "verified": line.is_some(), "line": line.map_or(breakpoint.line, |line| line as i64), "message": why }));
            let [condition, log] = [&breakpoint.condition, &breakpoint.log_message]
                .map(|text| text.clone().filter(|text| !text.trim().is_empty()));
            set.extend(line.map(|line| Breakpoint { line: line as u32, condition, log }));
        }
        if let Some((package, key, _)) = script {
            debugger.set_breakpoints(&package, &key, set);
            self.marked.borrow_mut().push((package, key));
        }
        json!({ "breakpoints": answers })
    }

    fn frame(&self, frame: Frame) -> Value {
        let sources = self.sources.borrow();
        let disk = sources.as_ref().and_then(|own| own.package(&frame.package)?.files.get(&frame.key)?.disk.as_ref());
        let disk = disk.filter(|disk| {
            std::fs::read_to_string(disk).is_ok_and(|text| text.trim_start_matches('\u{feff}') == frame.text)
        });
        let mut source = json!({ "name": frame.key, "origin": frame.package });
        let name = format!("{} ({})", frame.name.as_deref().unwrap_or("function"), frame.package);
        if let Some(disk) = disk {
            source["path"] = json!(std::path::absolute(disk).ok());
        } else {
            let (mut copies, copy) = (self.copies.borrow_mut(), (frame.package, frame.key, frame.text));
            let known = copies.iter().position(|own| *own == copy).unwrap_or(copies.len());
            source["sourceReference"] = (known + 1).into();
            if known == copies.len() {
                copies.push(copy);
            }
        }
        json!({ "id": frame.level, "name": name, "source": source, "line": frame.line, "column": 1 })
    }

    fn answer(&self, debugger: &Debugger, halt: Option<&Halt>, command: &Command) -> Result<Value, String> {
        let halt = || halt.ok_or("Scripts are running. Pause them first.");
        Ok(match command {
            Command::Initialize(_) => json!({
                "supportsConfigurationDoneRequest": true, "supportsConditionalBreakpoints": true, "supportsLogPoints": true,
                "supportsStepBack": true, "supportsDataBreakpoints": true, "supportsEvaluateForHovers": true,
                "exceptionBreakpointFilters": [{ "filter": "errors", "label": "Script errors", "default": true }],
            }),
            Command::Threads => json!({ "threads": [{ "id": 1, "name": "Scripts" }] }),
            Command::SetBreakpoints(wanted) => self.set_breakpoints(debugger, wanted),
            Command::SetExceptionBreakpoints(wanted) => {
                debugger.stop_on_errors(!wanted.filters.is_empty());
                json!({})
            }
            Command::SetDataBreakpoints(wanted) => {
                let fields =
                    Vec::from_iter(wanted.breakpoints.iter().map(|own| serde_json::from_str(&own.data_id).ok()));
                debugger.set_watches(fields.iter().flatten().cloned().collect());
                json!({ "breakpoints": Value::from_iter(fields.iter().map(|field| json!({ "verified": field.is_some() }))) })
            }
            Command::Pause(_) => {
                debugger.pause();
                json!({})
            }
            Command::Source(wanted) => {
                let copy = self.copies.borrow().get((wanted.source_reference as usize).wrapping_sub(1)).cloned();
                json!({ "content": copy.ok_or("There is no such source.")?.2 })
            }
            Command::StackTrace(_) => {
                json!({ "stackFrames": Value::from_iter(halt()?.frames().into_iter().map(|frame| self.frame(frame))) })
            }
            Command::Scopes(wanted) => {
                let scope = |scope: Variable| json!({ "name": scope.name, "variablesReference": scope.handle, "expensive": false });
                json!({ "scopes": Value::from_iter(halt()?.scopes(wanted.frame_id as usize).into_iter().map(scope)) })
            }
            Command::Variables(wanted) => {
                json!({ "variables": Value::from_iter(halt()?.children(wanted.variables_reference as usize).into_iter().map(describe)) })
            }
            Command::DataBreakpointInfo(wanted) => {
                match halt()?.field(wanted.variables_reference.unwrap_or_default() as usize, &wanted.name) {
                    Some(keys) => {
                        json!({ "dataId": json!(keys).to_string(), "description": wanted.name, "accessTypes": ["write"] })
                    }
                    None => json!({ "dataId": null, "description": "Only a field of the world can be watched." }),
                }
            }
            Command::Evaluate(wanted) => describe(halt()?.evaluate(level(halt()?, wanted), &wanted.expression)?),
            Command::Disconnect(_) | Command::Terminate(_) => json!({}),
            _ => return Err("That cannot be done now.".to_owned()),
        })
    }
}

fn level(halt: &Halt, wanted: &EvaluateArguments) -> usize {
    wanted.frame_id.map_or_else(|| halt.frames().first().map_or(1, |frame| frame.level), |id| id as usize)
}

/// Reads `who TABLE.FIELD`, or `who #REFERENCE.FIELD` as the editor's menu sends it.
fn last_change(halt: &Halt, wanted: &EvaluateArguments, field: &str) -> Result<Resume, String> {
    let (table, name) = field.trim().rsplit_once('.').ok_or("Name a field, as in: who unit.hp")?;
    let handle = table.strip_prefix('#').and_then(|number| number.parse().ok());
    let handle = handle.map_or_else(|| halt.evaluate(level(halt, wanted), table).map(|table| table.handle), Ok)?;
    halt.field(handle, name).map(Resume::LastChange).ok_or(format!("{table} is not a table of the world."))
}

/// Lets the debugger own an adapter that the command keeps too.
pub struct Shared(pub Rc<Adapter>);

impl Client for Shared {
    fn poll(&self, debugger: &Debugger) {
        while let Some(request) = self.0.next(debugger, Duration::ZERO) {
            self.0.serve(debugger, None, &request);
        }
    }

    fn stopped(&self, debugger: &Debugger, halt: &Halt, reason: Reason, tick: Option<(u64, bool)>) -> Resume {
        let Self(adapter) = self;
        let (kind, text) = match reason {
            Reason::Step => ("step", String::new()),
            Reason::Breakpoint => ("breakpoint", String::new()),
            Reason::Change(text) => ("data breakpoint", text),
            Reason::Error(text) => ("exception", text),
            Reason::Limit(text) => ("step", text),
        };
        let when = tick.map(|(tick, is_past)| format!("Tick {tick}{}. ", if is_past { ", in the past" } else { "" }));
        let description = format!("{}{text}", when.unwrap_or_default());
        // An editor has room for only the start of a description.
        if !text.is_empty() {
            adapter.channel.print(&description);
        }
        adapter.channel.event("stopped", json!({ "reason": kind, "description": description.trim(), "text": text, "threadId": 1, "allThreadsStopped": true }));
        while !adapter.has_left() {
            if adapter.pump.borrow().as_ref().is_some_and(|pump| !pump.idle()) {
                adapter.leave(debugger);
            }
            let Some(request) = adapter.next(debugger, PATIENCE) else { continue };
            let resume = match &request.command {
                Command::Continue(_) => Ok(Resume::Continue),
                Command::Next(_) => Ok(Resume::Over),
                Command::StepIn(_) => Ok(Resume::In),
                Command::StepOut(_) => Ok(Resume::Out),
                Command::StepBack(_) => Ok(Resume::Back),
                Command::ReverseContinue(_) => Ok(Resume::Reverse),
                Command::Evaluate(wanted) if wanted.expression.starts_with("who ") => {
                    last_change(halt, wanted, &wanted.expression[4..])
                }
                _ => {
                    adapter.serve(debugger, Some(halt), &request);
                    continue;
                }
            };
            let body = json!({ "allThreadsContinued": true, "result": "Looking back.", "variablesReference": 0 });
            adapter.channel.respond(&request, resume.as_ref().map(|_| body).map_err(Clone::clone));
            if let Ok(resume) = resume {
                // An editor does not expect an expression to move it, and would keep the last stop's label.
                if matches!(resume, Resume::LastChange(_)) {
                    adapter.channel.event("continued", json!({ "threadId": 1, "allThreadsContinued": true }));
                }
                return resume;
            }
        }
        Resume::Continue
    }

    fn print(&self, text: &str) {
        self.0.channel.print(text);
    }
}
