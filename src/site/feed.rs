//! The feed and the sitemap. Every date in them is an essay's own, so the same input gives the same bytes.

use super::outputs::Contents;
use super::summary::Summary;
use super::{Site, route};
use crate::markup::{escape, url_path};
use crate::sorting::Arrange;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n";
const MOST_ITEMS: usize = 100;
const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// The whole address of a URL in the site, escaped for XML. The empty URL is the home page's.
fn address(site: &Site, url: &str) -> String {
    escape(&format!("{}{url}", site.config.base_url.as_deref().unwrap_or_default()))
}

/// Every page but the drafts and the home page, which is at the *top* of the site.
fn published_essays(site: &Site) -> Vec<&Summary> {
    let published = site.listed().into_iter().filter(|built| !built.is_draft && !built.is_top());
    published.map(|built| &built.summary).collect()
}

/// The feed, with the newest essays first. It is RSS, since Atom would need a date for every essay.
pub(super) fn feed(site: &Site) -> String {
    let mut essays = published_essays(site);
    essays.arrange_by(|a, b| b.date.cmp(&a.date));
    let items: String = essays.iter().take(MOST_ITEMS).map(|page| item(site, page)).collect();
    let title = escape(&site.title);
    let description = escape(site.config.description.as_deref().unwrap_or(&site.title));
    let home = address(site, "");
    let own_address = address(site, "feed.xml");
    format!(
        "{DECLARATION}\
         <rss version=\"2.0\" xmlns:atom=\"http://www.w3.org/2005/Atom\" xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n\
         <channel>\n\
         <title>{title}</title>\n\
         <link>{home}</link>\n\
         <description>{description}</description>\n\
         <atom:link href=\"{own_address}\" rel=\"self\" type=\"application/rss+xml\"/>\n\
         {items}</channel>\n\
         </rss>\n"
    )
}

fn item(site: &Site, page: &Summary) -> String {
    let link = address(site, &page.url);
    let mut item = format!("<item><title>{}</title><link>{link}</link><guid>{link}</guid>", escape(&page.title));
    if let Some(date) = page.date.as_deref().and_then(mail_date) {
        item += &format!("<pubDate>{date}</pubDate>");
    }
    if let Some(day) = &page.updated {
        item += &format!("<atom:updated>{day}T00:00:00Z</atom:updated>");
    }
    // RSS's own `<author>` must hold a mail address, so a name goes in `<dc:creator>`.
    for author in &page.authors {
        item += &format!("<dc:creator>{}</dc:creator>", escape(author));
    }
    for tag in &page.tags {
        item += &format!("<category>{}</category>", escape(tag));
    }
    if let Some(text) = &page.description {
        // A feed reader takes a description for HTML, so it is escaped twice.
        item += &format!("<description>{}</description>", escape(&escape(text)));
    }
    item + "</item>\n"
}

/// Writes `2026-03-31` as `31 Mar 2026 00:00:00 GMT`, which is the form of RFC 822.
fn mail_date(date: &str) -> Option<String> {
    let parts: Vec<&str> = date.split('-').collect();
    let [year, month, day] = parts[..] else { return None };
    let month_number: usize = month.parse().ok()?;
    let month_name = MONTHS.get(month_number.checked_sub(1)?)?;
    Some(format!("{day} {month_name} {year} 00:00:00 GMT"))
}

pub(super) fn sitemap(site: &Site) -> String {
    let mut entries = sitemap_entry(site, "", None);
    for page in published_essays(site) {
        let last_change = page.updated.as_deref().or(page.date.as_deref());
        entries += &sitemap_entry(site, &page.url, last_change);
    }
    // A *listing* is a page that lists the series or the tags, or the essays of one of them.
    for output in site.outputs.iter().filter(|output| matches!(output.contents, Contents::Listing(_))) {
        entries += &sitemap_entry(site, &url_path(route::folder(&output.path)), None);
    }
    format!("{DECLARATION}<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n{entries}</urlset>\n")
}

fn sitemap_entry(site: &Site, url: &str, last_change: Option<&str>) -> String {
    let lastmod = last_change.map(|date| format!("<lastmod>{date}</lastmod>")).unwrap_or_default();
    format!("<url><loc>{}</loc>{lastmod}</url>\n", address(site, url))
}
