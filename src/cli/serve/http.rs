//! As much of HTTP as a browser on the same machine needs.
//!
//! Each connection has a thread of its own. A browser keeps idle connections open, so a pool would leave others waiting.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

/// A head is a request's first line and its headers. Other servers on localhost may have set many cookies.
const MAX_HEAD_BYTES: u64 = 256 * 1024;
const MAX_HEADERS: usize = 200;

/// A connection on which nothing moves for this long is closed.
const LONGEST_IDLE: Duration = Duration::from_secs(120);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(50);
/// The most that is read and thrown away while a connection is being closed.
const MOST_DISCARDED_BYTES: u64 = 16 << 20;

pub(super) struct Request {
    pub(super) method: String,
    /// The path and the query, still escaped.
    pub(super) target: String,
    pub(super) host: Option<String>,
    /// Whether another request may follow on the same connection.
    keeps_alive: bool,
}

pub(super) struct Response {
    /// As "404 Not Found".
    pub(super) status: &'static str,
    pub(super) media_type: String,
    pub(super) location: Option<String>,
    pub(super) body: Vec<u8>,
}

impl Response {
    pub(super) fn text(status: &'static str, text: &str) -> Self {
        Self { status, media_type: "text/plain; charset=utf-8".to_owned(), location: None, body: text.into() }
    }

    /// The status line and the headers, with the blank line that ends them.
    fn head(&self, keeps_alive: bool) -> String {
        let mut head = format!("HTTP/1.1 {}\r\n", self.status);
        head += &format!("Content-Type: {}\r\n", self.media_type);
        head += &format!("Content-Length: {}\r\n", self.body.len());
        head += "Cache-Control: no-store\r\n";
        if let Some(location) = &self.location {
            head += &format!("Location: {location}\r\n");
        }
        if !keeps_alive {
            head += "Connection: close\r\n";
        }
        head + "\r\n"
    }
}

/// Answers requests for as long as the process lives.
pub(super) fn serve_forever(listener: &TcpListener, answer: impl Fn(&Request) -> Response + Send + Sync + 'static) {
    let answer = Arc::new(answer);
    for connection in listener.incoming() {
        let Ok(stream) = connection else {
            // The process may be out of file handles, until some connection closes.
            std::thread::sleep(PAUSE_AFTER_FAILURE);
            continue;
        };
        let answer = Arc::clone(&answer);
        // If there is no thread to be had, or the browser goes away, the connection is just closed.
        let _ = std::thread::Builder::new().spawn(move || converse(&stream, answer.as_ref()));
    }
}

/// Answers one request after another on a connection, until it is to be closed.
fn converse(mut stream: &TcpStream, answer: &impl Fn(&Request) -> Response) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(LONGEST_IDLE))?;
    stream.set_write_timeout(Some(LONGEST_IDLE))?;
    let mut reader = BufReader::new(stream);
    loop {
        let head = read_head(&mut reader)?;
        if head.is_empty() {
            return Ok(());
        }
        let Some(request) = parse(&head) else {
            let keeps_alive = false;
            stream.write_all(Response::text("400 Bad Request", "").head(keeps_alive).as_bytes())?;
            return close(stream);
        };
        let response = answer(&request);
        stream.write_all(response.head(request.keeps_alive).as_bytes())?;
        if request.method != "HEAD" {
            stream.write_all(&response.body)?;
        }
        if !request.keeps_alive {
            return close(stream);
        }
    }
}

/// Reads up to the blank line that ends a head, or to the limit on its size. Empty if the other end has closed.
fn read_head(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut limited = reader.take(MAX_HEAD_BYTES);
    let mut head = Vec::new();
    while limited.read_until(b'\n', &mut head)? > 0 {
        let has_blank_line = head.ends_with(b"\n\r\n") || head.ends_with(b"\n\n");
        if has_blank_line {
            break;
        }
    }
    Ok(head)
}

/// `None` if the head is malformed or cut short.
fn parse(head: &[u8]) -> Option<Request> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    if parsed.parse(head).ok()?.is_partial() {
        return None;
    }
    let header = |name: &str| {
        let found = parsed.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(String::from_utf8_lossy(found.value).to_ascii_lowercase())
    };
    // This is the minor version, so 0 is HTTP/1.0.
    let is_old_protocol = parsed.version == Some(0);
    let asks_to_close = header("Connection").is_some_and(|value| value.contains("close"));
    // A body is never read, so the start of the next request could not be found after one.
    let has_body = header("Transfer-Encoding").is_some() || header("Content-Length").is_some_and(|bytes| bytes != "0");
    let must_close = is_old_protocol || asks_to_close || has_body;
    Some(Request {
        method: parsed.method?.to_owned(),
        target: parsed.path?.to_owned(),
        host: header("Host"),
        keeps_alive: !must_close,
    })
}

/// Discards what is still arriving. Closing with input unread would reset the connection, and could lose the response.
fn close(stream: &TcpStream) -> io::Result<()> {
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(MOST_DISCARDED_BYTES), &mut io::sink())?;
    Ok(())
}
