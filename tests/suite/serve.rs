//! The preview, through its socket and its terminal.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::support::{Site, YOSE, attributes, holds, lacks};

/// Nothing waits this long unless a test has failed.
const PATIENCE: Duration = Duration::from_secs(120);

/// The start of the panel of diagnostics that the preview lays over a page.
const PANEL: &str = "<details id=\"yose-diagnostics\"";
/// The start of a failed check that is shown at its place in a page's text.
const MARK: &str = "<mark class=\"failed-check\">";

/// A budget so large that slow work is still running when a test looks for it.
const NO_BUDGET: [&str; 2] = ["--budget", "1000000000000000"];

fn spawn(site: &Site, arguments: &[&str]) -> Child {
    site.command(YOSE).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn lines_of(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        for line in BufReader::new(stream).lines().map_while(Result::ok) {
            let _ = sender.send(line);
        }
    });
    lines
}

/// Skips to the line that holds this text.
#[track_caller]
fn line_with(lines: &Receiver<String>, text: &str) -> String {
    loop {
        let line = lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no line holds {text:?}"));
        if line.contains(text) {
            return line;
        }
    }
}

/// Saves as many editors do, by renaming.
fn replace(site: &Site, name: &str, text: impl AsRef<[u8]>) {
    site.write("saving", text);
    std::fs::rename(site.path("saving"), site.path(name)).unwrap();
}

pub(crate) struct Preview {
    child: Child,
    lines: Receiver<String>,
    error_lines: Receiver<String>,
    pub(crate) address: String,
}

impl Drop for Preview {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Preview {
    pub(crate) fn start(site: &Site) -> Self {
        Self::start_with(site, &[])
    }

    /// Returns when the first build has ended.
    pub(crate) fn start_with(site: &Site, flags: &[&str]) -> Self {
        let (preview, has_built) = Self::launch(site, flags);
        if !has_built {
            preview.line();
        }
        preview
    }

    /// Returns when the address is printed, and says whether the first build had ended by then.
    fn launch(site: &Site, flags: &[&str]) -> (Self, bool) {
        let mut child = spawn(site, &[&["serve", "--port", "0"], flags].concat());
        let lines = lines_of(child.stdout.take().unwrap());
        let error_lines = lines_of(child.stderr.take().unwrap());
        let mut preview = Self { child, lines, error_lines, address: String::new() };
        // If the first build is quick, its summary is printed before the address. Otherwise the address comes first.
        let first_line = preview.line();
        let has_built = !first_line.starts_with("previewing at");
        let address_line = if has_built { preview.line() } else { first_line };
        preview.address = address_line.split('/').nth(2).unwrap().to_owned();
        (preview, has_built)
    }

    fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).unwrap()
    }

    /// Saves a file, and gives the line that the rebuild prints.
    pub(crate) fn save(&self, site: &Site, name: &str, text: &str) -> String {
        replace(site, name, text);
        // A broken `yose.toml` may leave no page to compute, so any line will do.
        if name == "yose.toml" {
            return self.line();
        }
        // The preview may have seen an earlier save twice. The extra build computes no page, and its line is skipped.
        let mut line = self.line();
        while line.ends_with("; 0 pages computed") {
            line = self.line();
        }
        line
    }

    fn connect(&self) -> TcpStream {
        let socket = TcpStream::connect(&self.address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket
    }

    /// Gives all that comes back before the server closes the connection.
    fn send(&self, request: &str) -> String {
        let mut socket = self.connect();
        socket.write_all(request.as_bytes()).unwrap();
        let mut reply = Vec::new();
        socket.read_to_end(&mut reply).unwrap();
        String::from_utf8_lossy(&reply).into_owned()
    }

    fn ask(&self, path: &str, host: &str) -> String {
        self.send(&format!("GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n"))
    }

    /// Fetches the page at this path after each build, until `is_awaited` accepts it.
    #[track_caller]
    fn page_when(&self, path: &str, is_awaited: impl Fn(&str) -> bool) -> String {
        let began = Instant::now();
        loop {
            let page = self.get(path);
            if is_awaited(&page) {
                return page;
            }
            assert!(began.elapsed() < PATIENCE, "the page stayed as it was:\n{page}");
            // The server holds back its reply to this request while the given version is still current.
            self.get(&format!("/.yose/version?{}", attributes(&page, "data-version")[0]));
        }
    }

    #[track_caller]
    fn page_with(&self, path: &str, text: &str) -> String {
        self.page_when(path, |page| page.contains(text))
    }

    pub(crate) fn get(&self, path: &str) -> String {
        self.ask(path, &self.address)
    }
}

#[test]
fn an_edit_recomputes_only_what_depends_on_it() {
    let site = Site::new(&[
        ("content/s.game", "A = {top|0}\ntop = 4\nB = 1"),
        ("content/a.md", "`= mean(A) is 2` `= A`"),
        ("content/b.md", "`= B` [c](c.md#x)"),
        ("content/c.md", "# C\n\n## x"),
    ]);
    let preview = Preview::start(&site);
    assert!(preview.address.starts_with("127.0.0.1:"));
    holds(&preview.save(&site, "content/c.md", "# C\n\n## x\n\nMore."), &["3 pages", "; 1 page computed"]);
    // The mean of {6|0} is not 2, so the claim in `a.md` fails.
    holds(
        &preview.save(&site, "content/s.game", "A = {top|0}\ntop = 6\nB = 1"),
        &["failed: 1 error", "; 1 page computed"],
    );
    // {4,3|0} equals {4|0}, so the claim holds again. The page shows `A` as written, with its extra option 3.
    holds(
        &preview.save(&site, "content/s.game", "A = {top,3|0}\ntop = 4\nB = 1"),
        &["1 claim checked", "; 1 page computed"],
    );
    holds(&preview.get("/a/"), &["<mn>3</mn>"]);
    holds(&preview.save(&site, "content/d.md", "New."), &["4 pages", "; 1 page computed"]);
    // This removes the heading that `b.md` links to.
    holds(&preview.save(&site, "content/c.md", "# C"), &["failed: 1 error"]);
    // The link is still broken. The new `mean` hides the built-in, which makes the claim in `a.md` false too.
    holds(&preview.save(&site, "content/t.game", "mean(G) = 0 * G + 9"), &["failed: 2 errors"]);
    holds(&preview.save(&site, "yose.toml", "budget = 5"), &["4 pages computed"]);
}

#[test]
fn an_edit_reaches_the_pages_that_quote_it_cite_it_or_take_its_name() {
    let site = Site::new(&[
        ("content/a.md", "`= essay(\"z.md\").x + 1`"),
        ("content/b.md", "`= essay(\"z.md\").x` [@key]"),
        ("content/c.md", "[](z.md)"),
        ("content/works.bib", "@book{key, title = {Old}}"),
        ("content/z.md", "# Zed\n```game\nx = 609\n```"),
    ]);
    let preview = Preview::start(&site);
    holds(&preview.save(&site, "content/z.md", "# Zee\n```game\nx = 986\n```"), &["; 3 pages computed"]);
    holds(&preview.get("/a/"), &["<mn>987</mn>"]);
    holds(&preview.get("/c/"), &[">Zee</a>"]);
    holds(&preview.save(&site, "content/a.md", "`= essay(\"z.md\").x + 2`"), &["; 1 page computed"]);
    holds(&preview.save(&site, "content/works.bib", "@book{key, title = {New}}"), &["; 1 page computed"]);
    holds(&preview.get("/b/"), &["<em>New</em>"]);
}

#[test]
fn diagnostics_lie_over_the_last_good_page() {
    let site = Site::new(&[("content/a.md", "Good `= 1 is 1`"), ("content/b.md", "---\ndraft: true\n---\nUnfinished")]);
    let preview = Preview::start(&site);
    lacks(&preview.get("/a/"), &[PANEL]);
    preview.save(&site, "content/a.md", "Bad <b> `= 1 is 2`");
    holds(&preview.get("/a/"), &["<p>Good", PANEL, "written 2, computed 1", "Bad &lt;b&gt;", "as it last built"]);
    preview.save(&site, "content/b.md", "---\ndraft: true\n---\nFinished");
    holds(&preview.get("/b/"), &["Finished", PANEL]);
    preview.save(&site, "yose.toml", "oops");
    holds(&preview.get("/a/"), &["<p>Good", "yose.toml:1"]);
    assert!(!site.path("public").exists());
}

#[test]
fn swap_files_trigger_nothing() {
    let site = Site::essay("One.");
    let preview = Preview::start(&site);
    // Vim writes a file named `4913` to see whether it may write in a folder.
    for name in [".a.md.swp", "a.md~", "#a.md#", ".#a.md", "4913", "a.md___jb_tmp___", "../notes.txt"] {
        site.write(&format!("content/{name}"), "`= 1 is 2`");
    }
    assert!(preview.lines.recv_timeout(Duration::from_millis(400)).is_err());
    holds(&preview.save(&site, "content/a.md", "Two."), &["1 page computed"]);
}

#[test]
fn only_the_built_site_is_served() {
    let site = Site::new(&[
        ("content/é x.md", "Hello."),
        ("secret.txt", "SECRET"),
        ("content/.env", "SECRET"),
        ("yose.toml", "# SECRET"),
    ]);
    let preview = Preview::start(&site);
    holds(&preview.get("/%C3%A9%20x/"), &[" 200 ", "text/html; charset=utf-8", "Hello."]);
    holds(&preview.get("/%C3%A9%20x"), &[" 302 ", "Location: /%C3%A9%20x/"]);
    let absolute = format!("/{}", site.path("secret.txt").display());
    for path in
        ["/../secret.txt", "/%2e%2e/secret.txt", "/secret.txt", "/.env", "/yose.toml", "/..%5csecret.txt", &absolute]
    {
        let reply = preview.get(path);
        holds(&reply, &[" 404 ", "Not found"]);
        lacks(&reply, &["SECRET"]);
    }
    holds(&preview.ask("/", "elsewhere.example"), &[" 403 "]);
}

#[test]
fn a_busy_port_is_explained() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    Site::essay("")
        .yose(&["serve", "--port", &taken.local_addr().unwrap().port().to_string()])
        .fails(2, &["is in use", "--port"]);
}

/// The status line and the body of one response on a connection that stays open.
fn response(reader: &mut impl BufRead) -> (String, String) {
    let head: Vec<String> = reader.lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")).unwrap();
    let mut body = vec![0; length.parse().unwrap()];
    reader.read_exact(&mut body).unwrap();
    (head[0].clone(), String::from_utf8(body).unwrap())
}

#[test]
fn every_connection_of_a_burst_is_answered_while_the_others_stay_open() {
    let site = Site::essay("Hello.");
    for number in 0..24 {
        site.write(&format!("static/{number}.txt"), format!("file {number}"));
    }
    let preview = Preview::start(&site);
    let mut kept_open = Vec::new();
    for _burst in 0..3 {
        kept_open.push(preview.connect());
        let mut sockets: Vec<TcpStream> = (0..24).map(|_| preview.connect()).collect();
        for _request in 0..2 {
            for (number, socket) in sockets.iter_mut().enumerate() {
                write!(socket, "GET /{number}.txt HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
            }
            for (number, socket) in sockets.iter().enumerate().rev() {
                let expected = ("HTTP/1.1 200 OK".to_owned(), format!("file {number}"));
                assert_eq!(response(&mut BufReader::new(socket)), expected);
            }
        }
        kept_open.extend(sockets);
    }
}

#[test]
fn unusual_requests_get_a_fitting_status() {
    let site = Site::new(&[("content/a.md", "Hello."), ("static/x.txt", "twelve bytes")]);
    let preview = Preview::start(&site);
    let head_then_get = "HEAD /x.txt HTTP/1.1\r\n\r\nGET /x.txt HTTP/1.1\r\nConnection: Close\r\n\r\n";
    let reply = preview.send(head_then_get);
    assert_eq!([reply.matches("Content-Length: 12").count(), reply.matches("twelve bytes").count()], [2, 1]);
    holds(&reply, &["Cache-Control: no-store"]);

    // This body looks like a second request, which the server must not answer.
    let body = "GET /x.txt HTTP/1.1\r\n\r\n";
    let reply = preview.send(&format!("POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len()));
    holds(&reply, &[" 405 "]);
    lacks(&reply, &["twelve bytes"]);
    holds(&preview.send("nonsense\r\n\r\n"), &[" 400 "]);
    holds(&preview.send(&format!("GET /{} HTTP/1.1\r\n\r\n", "a".repeat(300_000))), &[" 400 "]);
    holds(&preview.ask("/a/", "localhost.example"), &[" 403 "]);
    holds(&preview.ask("/a/", "essays.localhost:4040"), &[" 200 "]);
}

/// Work for the interpreter alone, which needs next to no memory.
const ENDLESS: &str = "all([all([all([a + b + c >= 0 for a in 0..3000]) for b in 0..3000]) for c in 0..3000])";

#[test]
fn slow_work_is_named_and_a_save_cancels_it() {
    let site = Site::new(&[("content/a.md", "Quick."), ("content/b.md", "Other."), ("content/s.game", "x = 1")]);
    let preview = Preview::start_with(&site, &NO_BUDGET);
    let board = "$$ X X X X X X X X\n$$ X . . . . . . O\n$$ X . . . . . . O\n$$ X . . . . . . O\n$$ X . . . . . . O\n$$ O O O O O O O O";
    let sweep = "```sweep\n[{2 * n + 9 | n || 0 | -n} for n in 1..8]\nrule: hottest\nsizes: 12\n```";
    for (round, (name, text, named)) in [
        ("content/a.md", "One\n\n`= domineering(8, 8)`".to_owned(), "this expression, at content/a.md:3:"),
        ("content/a.md", format!("```goban\n{board}\n```"), "this `goban` block, at content/a.md:1:"),
        ("content/a.md", format!("\n{sweep}"), "this `sweep` block, at content/a.md:2:"),
        ("content/s.game", format!("y = {ENDLESS}"), "the definition of `y`, at content/s.game:1:"),
    ]
    .into_iter()
    .enumerate()
    {
        replace(&site, name, text);
        line_with(&preview.error_lines, named);
        holds(&preview.get("/b/"), &["Other.", named]);
        holds(&preview.get("/.yose/version?0"), &[named]);
        replace(&site, "content/s.game", "x = 1");
        replace(&site, "content/a.md", format!("Mend number {round}."));
        lacks(&preview.page_with("/a/", &format!("Mend number {round}.")), &[PANEL, "still working"]);
    }
    lacks(&preview.lines.try_iter().collect::<String>(), &["failed"]);
}

#[test]
fn a_page_that_was_cancelled_is_computed_again() {
    let site = Site::new(&[("content/slow.md", &format!("`= {ENDLESS}`")), ("content/b.md", "One.")]);
    let (preview, has_built) = Preview::launch(&site, &NO_BUDGET);
    assert!(!has_built);
    line_with(&preview.error_lines, "content/slow.md:1:");
    holds(&preview.get("/b/"), &[" 503 ", "still working on this expression"]);
    replace(&site, "content/b.md", "Two.");
    line_with(&preview.error_lines, "content/slow.md:1:");
    holds(&preview.save(&site, "content/slow.md", "Quick."), &["2 pages, ", "; 2 pages computed"]);
    holds(&preview.get("/b/"), &["Two."]);
}

#[test]
fn build_and_check_name_a_slow_block_in_one_plain_line() {
    let site = Site::essay(&format!("Text.\n\n```game\nexpect {ENDLESS}\n```"));
    for command in ["build", "check"] {
        let mut child = spawn(&site, &[&[command], &NO_BUDGET[..]].concat());
        let line = lines_of(child.stderr.take().unwrap()).recv_timeout(PATIENCE);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(line.unwrap(), "still working on this `expect`, at content/a.md:4:8");
    }
}

#[test]
fn with_no_good_version_a_page_shows_its_failed_checks_in_place() {
    let essay = "Before `= mean({4|0}) is 3` and `= 1 + 1 is 2` after.\n\n\
        ```game\nexpect 5 + 1 == 7\n```\n\n\
        ```thermograph\n{4|0}\nexpect temperature == 9\n```\n\n\
        ```thermograph\nunknown\n```\n\nThe end.";
    let site = Site::essay(essay);
    let preview = Preview::start(&site);
    let page = preview.get("/a/");
    holds(&page, &["Before", "class=\"checked\"", "<figure", "The end.", "failed checks marked"]);
    let marks: Vec<&str> = page.split(MARK).skip(1).map(|rest| rest.split_once("</mark>").unwrap().0).collect();
    assert_eq!(marks.len(), 4, "{marks:?}");
    holds(marks[0], &["mean({4|0}) is 3", "written 3, computed 2"]);
    holds(marks[1], &["written 7, computed 6"]);
    holds(marks[2], &["written 9, computed 2"]);
    holds(marks[3], &["unknown"]);
    // A marked page is no good version to fall back on.
    preview.save(&site, "content/a.md", &essay.replace("Before", "Edited"));
    holds(&preview.get("/a/"), &["<p>Edited", MARK]);
}

#[test]
fn only_the_pages_that_need_a_broken_definition_wait() {
    let site = Site::new(&[
        ("content/s.game", "top = 4\nA = {top|0}\nB = 1"),
        ("content/a.md", "Old `= mean(A)`"),
        ("content/b.md", "Old `= B`"),
        ("content/quotes.md", "Old `= essay(\"z.md\").y`"),
        ("content/z.md", "```game\ny = mean(A)\n```"),
    ]);
    let preview = Preview::start(&site);
    let line = preview.save(&site, "content/s.game", "top = 4 +\nA = {top|0}\nB = 1");
    holds(&line, &["failed: 2 errors", "2 pages shown as last built"]);
    preview.save(&site, "content/b.md", "New `= B`");
    holds(&preview.get("/b/"), &["<p>New", "content/s.game:", "is up to date"]);
    for path in ["/a/", "/quotes/"] {
        let page = preview.get(path);
        holds(&page, &["<mn>2</mn>", "content/s.game:", "waits for a mend"]);
        lacks(&page, &[MARK]);
    }
    // A fresh preview has no good version of the page to fall back on, so it marks what it could not compute.
    holds(&Preview::start(&site).get("/a/"), &["<p>Old", MARK, "not computed"]);
    preview.save(&site, "content/s.game", "top = 6\nA = {top|0}\nB = 1");
    holds(&preview.get("/quotes/"), &["<mn>3</mn>"]);
}

#[test]
fn no_broken_file_holds_up_a_page_that_does_not_need_it() {
    let site = Site::essay("First.");
    let preview = Preview::start(&site);
    let broken: [(&str, &[u8]); 4] = [
        ("content/s.game", b"{"),
        ("content/b.md", b"\xff\x00\xfe"),
        ("yose.toml", b"oops"),
        ("content/a/index.html", b"A clash"),
    ];
    for (name, bytes) in broken {
        site.write(name, bytes);
        site.write("content/c.md", format!("After {name}."));
        holds(&preview.page_with("/c/", &format!("After {name}.")), &[PANEL, "is up to date"]);
    }
}

#[test]
fn a_template_error_is_reported_and_goes_with_its_mend() {
    let template = |inside: &str| format!("<body><h6>{inside}</h6>{{{{ page.content | safe }}}}</body>");
    let site = Site::new(&[("content/a.md", "One."), ("templates/page.html", &template("Mine"))]);
    let preview = Preview::start(&site);
    // Each round breaks the template, mends it, and then adds a page with one claim. So the count of claims grows.
    // The ids 16 and 8 are arbitrary. They only make the two rounds write different files and text.
    let rounds = [(16, "{{ page.titel }}", "1 claim checked"), (8, "{% if %}", "2 claims checked")];
    for (round_id, broken, claims_at_end) in rounds {
        replace(&site, "templates/page.html", template(broken));
        line_with(&preview.lines, "failed: 1 error");
        line_with(&preview.error_lines, "templates/page.html:1");
        replace(&site, "content/a.md", format!("Text {round_id}."));
        holds(&preview.page_with("/a/", &format!("Text {round_id}.")), &["<h6>Mine", "templates/page.html:1"]);
        // A fresh preview has never seen the template work. So it uses the default theme, whose pages have a masthead.
        holds(&Preview::start(&site).get("/a/"), &["<p>Text", "masthead", "templates/page.html:1"]);

        // The mend shows even while something else is broken.
        replace(&site, "content/s.game", "{");
        replace(&site, "templates/page.html", template("Mine again"));
        holds(&preview.page_when("/a/", |page| !page.contains("templates/page.html")), &["<h6>Mine again", "s.game"]);
        replace(&site, "content/s.game", "");
        preview.page_when("/a/", |page| !page.contains(PANEL));
        // A new page changes the count of claims. Waiting for that count skips every line about the errors above,
        // since builds are reported in order.
        site.write(&format!("content/{round_id}.md"), "`= 1 is 1`");
        line_with(&preview.lines, claims_at_end);
    }
}

#[test]
fn an_emptied_essay_is_no_good_version() {
    let site = Site::essay("Whole.");
    let preview = Preview::start(&site);
    preview.save(&site, "content/a.md", "");
    preview.save(&site, "content/a.md", "`= 1 is 2`");
    holds(&preview.get("/a/"), &["<p>Whole.", PANEL]);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_watched_however_often_it_is_made_again() {
    let site = Site::essay("Hello.");
    std::os::unix::fs::symlink("../notes/latest", site.path("content/linked")).unwrap();
    let preview = Preview::start(&site);
    for (round, removed) in ["notes/latest", "notes", "notes"].into_iter().enumerate() {
        preview.page_with("/a/", "leads to no file");
        for text in [format!("Made {round}."), format!("Edited {round}.")] {
            site.write("notes/latest/deep/b.md", &text);
            preview.page_with("/linked/deep/b/", &text);
        }
        std::fs::remove_dir_all(site.path(removed)).unwrap();
    }
}

#[test]
fn the_content_folder_may_vanish_and_come_back() {
    let site = Site::essay("One.");
    let preview = Preview::start(&site);
    std::fs::rename(site.path("content"), site.path("away")).unwrap();
    holds(&preview.page_with("/a/", "there is no folder content"), &["One.", "cannot be read"]);
    for text in ["Two.", "Three."] {
        site.write("content/a.md", text);
        preview.page_with("/a/", text);
    }
}

#[test]
fn templates_link_to_the_preview_and_not_to_the_published_site() {
    let site = Site::new(&[("content/a.md", "Hello."), ("yose.toml", "base_url = 'https://example.org/essays/'")]);
    let preview = Preview::start(&site);
    let page = preview.get("/no/such/page/");
    assert_eq!(attributes(&page, "href"), ["data:,", "/", "/search.html"]);
    holds(&preview.get("/feed.xml"), &["https://example.org/essays/a/"]);
    holds(&site.built("404.html"), &["https://example.org/essays/search.html"]);
}
