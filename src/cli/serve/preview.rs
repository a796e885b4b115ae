//! What the preview shows just now: the last good pages, and the latest diagnostics.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use crate::cli::terminal;
use crate::diagnostic::Finding;
use crate::markup::escape;
use crate::site::Site;

const LONGEST_WAIT: Duration = Duration::from_secs(15);
const MOST_SHOWN: usize = 50;
const BLANK: &str = "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Preview</title>\n";

#[derive(Clone, Default)]
pub(super) struct State {
    /// It changes with each build, and differs between runs of the server.
    version: String,
    site: Option<Arc<Site>>,
    /// Each page as it was last served, for when a template breaks.
    served: Arc<Mutex<HashMap<String, String>>>,
    findings: Vec<Finding>,
}

#[derive(Default)]
pub(super) struct Preview {
    state: Mutex<State>,
    changed: Condvar,
}

impl Preview {
    pub(super) fn state(&self) -> State {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn update(&self, site: Option<Site>, findings: &[Finding]) {
        let last = self.state();
        let site = site.and_then(|site| site.mended(last.site.as_deref())).map(Arc::new).or(last.site.clone());
        let version = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string();
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) =
            State { version, site, served: Arc::clone(&last.served), findings: findings.to_vec() };
        self.changed.notify_all();
    }

    /// The version, once it is no longer this one or some time has passed.
    pub(super) fn version_after(&self, seen: &str) -> String {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let (state, _) = self
            .changed
            .wait_timeout_while(state, LONGEST_WAIT, |state| state.version == seen)
            .unwrap_or_else(PoisonError::into_inner);
        state.version.clone()
    }
}

impl State {
    pub(super) fn has(&self, path: &str) -> bool {
        self.site.as_ref().is_some_and(|site| site.outputs.iter().any(|output| output.path == path))
    }

    /// Only a file of the built site can be had. A path never reaches the disk.
    pub(super) fn file(&self, path: &str) -> Cow<'static, [u8]> {
        let made = self.made(path);
        if !path.ends_with(".html") {
            return made.and_then(Result::ok).unwrap_or_default();
        }
        let mut served = self.served.lock().unwrap_or_else(PoisonError::into_inner);
        let mut findings = self.findings.clone();
        match made {
            Some(Ok(bytes)) => {
                served.insert(path.to_owned(), String::from_utf8_lossy(&bytes).into_owned());
            }
            Some(Err(finding)) => findings.push(finding),
            None => {}
        }
        let mut html = served.get(path).map_or(BLANK, String::as_str).to_owned();
        html.insert_str(html.rfind("</body>").unwrap_or(html.len()), &self.additions(&findings));
        html.into_bytes().into()
    }

    /// `None` if the site has no such file.
    fn made(&self, path: &str) -> Option<Result<Cow<'static, [u8]>, Finding>> {
        let site = self.site.as_ref()?;
        let output = site.outputs.iter().find(|output| output.path == path)?;
        Some(site.bytes(output).unwrap_or_else(|failure| Err(failure.finding())))
    }

    /// The script that reloads a page, and the panel of findings.
    fn additions(&self, findings: &[Finding]) -> String {
        let script = format!("<script data-version=\"{}\">{}</script>\n", self.version, include_str!("reload.js"));
        if findings.is_empty() {
            return script;
        }
        let errors = findings.iter().filter(|finding| finding.diagnostic.is_error()).count();
        let (colour, open, summary) = match errors {
            0 => ("#9a5b00", "", crate::diagnostic::counted(findings.len(), "warning")),
            _ => (
                "#c0392b",
                " open",
                format!(
                    "{}. What has an error is shown as it last built.",
                    crate::diagnostic::counted(errors, "error")
                ),
            ),
        };
        let shown = crate::diagnostic::most_urgent(findings, MOST_SHOWN);
        let mut reports: Vec<String> =
            shown.iter().map(|finding| anstream::adapter::strip_str(&terminal::render(finding, 1)).to_string()).collect();
        if shown.len() < findings.len() {
            reports.push(format!("and {} more", findings.len() - shown.len()));
        }
        format!(
            "<details id=\"yose-diagnostics\"{open} style=\"position:fixed;inset:auto 0 0;z-index:9;max-height:55vh;overflow:auto;padding:.6rem 1rem;\
             border-top:4px solid {colour};background:#1b1d21;color:#f2f2f2;font:14px/1.4 ui-monospace,monospace\">\
             <summary style=\"cursor:pointer\">{summary}</summary><pre style=\"padding:0;background:none;font:inherit\">\n\n{}</pre></details>\n{script}",
            escape(&reports.join("\n\n"))
        )
    }
}
