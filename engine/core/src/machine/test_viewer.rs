//! The replay viewer under test. A test runs inside its machine and cannot move to another, so the replay plays in
//! place, which works only for one that has the loaded rules.

use mlua::{Error, Result};

use super::Machine;
use crate::Data;
use crate::host::Request;
use crate::snapshot::Snapshot;
use crate::timeline::Timeline;

pub(crate) struct SetAside {
    timeline: Option<Timeline>,
    views: Snapshot,
    audited: Option<u64>,
}

impl Machine {
    /// Does what a session would with the frame's request.
    pub(super) fn serve_in_place(&self) -> Result<()> {
        match self.host().request.take() {
            Some(Request::Watch(timeline)) => self.enter_viewer(*timeline),
            Some(Request::Seek(position)) => self.seek(position).map(drop).map_err(Error::external),
            Some(Request::Quit) => self.leave_viewer(),
            Some(Request::Launch(_)) | None => Ok(()),
        }
    }

    fn enter_viewer(&self, mut timeline: Timeline) -> Result<()> {
        for epoch in &mut timeline.epochs {
            if epoch.rules.sources.rules_digest() != self.sources().rules_digest() {
                return Err(Error::runtime("a test can watch only a replay of the rules that it has loaded"));
            }
            epoch.rules = self.loaded().rules();
        }
        let (host, opening) = (self.host(), timeline.epochs[0].opening.clone());
        let views = self.call("views", ())?;
        host.set_aside.replace(Some(SetAside { timeline: host.timeline.take(), views, audited: host.audited.take() }));
        self.call::<()>("adopt_views", Data::List(Vec::new()))?;
        self.open(timeline)?;
        self.restore(0, &opening)
    }

    pub(crate) fn leave_viewer(&self) -> Result<()> {
        let Some(SetAside { timeline, views, audited }) = self.host().set_aside.take() else { return Ok(()) };
        self.host().timeline.replace(timeline);
        self.host().audited.set(audited);
        self.call::<()>("adopt_views", views)?;
        self.undo()
    }
}
