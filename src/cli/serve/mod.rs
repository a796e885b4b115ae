//! `yose serve`: a preview on loopback that is rebuilt at each save.

mod http;
mod preview;
mod watch;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use preview::Preview;
use watch::Watch;

use super::arguments::{Format, Target};
use super::{Verdict, progress, report, terminal};
use crate::diagnostic::counted;
use crate::site::{Failure, Memory, Request, Site};

struct Built {
    site: Site,
    pages_computed: usize,
}

pub(super) fn serve(target: &Target, port: u16, audits: bool) -> Result<Verdict, Failure> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => Failure::new(format!("port {port} is in use, perhaps by another `yose serve`"))
            .help("stop that, or choose a port with `--port`; `--port 0` takes any free one"),
        _ => Failure::new(format!("cannot listen on port {port}: {error}")).help("choose another with `--port`"),
    })?;
    let request = Request { has_drafts: true, audits, ..target.request() };
    let mut memory = Memory::default();
    let preview = Arc::new(Preview::default());
    let mut build = || -> Result<Built, Failure> {
        let site = progress::rebuild(&request, Format::Human, &mut memory)?;
        Ok(Built { site, pages_computed: memory.recomputed })
    };
    // Watching starts first, so that no save is missed. A failure to build is still the first to be reported.
    let watch = Watch::new(&target.site);
    let first = build()?;
    let mut watch = watch?;
    watch.also(&first.site.linked);
    show(&preview, first)?;
    let address = http::listen(listener, Arc::clone(&preview))?;
    terminal::print(&format!("previewing at http://{address}/ (Ctrl-C stops)"))?;
    loop {
        watch.wait()?;
        match build() {
            Ok(built) => {
                watch.also(&built.site.linked);
                show(&preview, built)?;
            }
            Err(failure) => {
                terminal::report(&failure.finding(), 1);
                preview.update(None, &[failure.finding()]);
            }
        }
    }
}

fn show(preview: &Preview, Built { site, pages_computed }: Built) -> Result<(), Failure> {
    let findings = site.findings.clone();
    let line = if site.errors() == 0 { report::summary(&site) } else { report::failed(&site) };
    preview.update(Some(site), &findings);
    terminal::report_all(&findings, 1);
    terminal::print(&format!("{line}; {} computed", counted(pages_computed, "page")))?;
    Ok(())
}
