//! `yose diff`, on real git repositories.
//!
//! Many tests edit [`ESSAY`]. It defines the game `A`, draws its thermograph, and makes five checks:
//!
//! - The claims `temperature(A) > 1` and `mean(A) is 7/2`.
//! - `actual > 0` and `predicted == 9`, in an `account` figure of `{6|2}`, `{5|1}` and `{2|0}` with the id `board`.
//! - That figure's built-in check, called its *gate*: the predicted score must agree with the actual score.
//!   `expect disagree` reverses the gate, and `expect either` turns it off.
//!
//! A double bar saves a pair of braces, so `{5||3|1}` is another spelling of `{5|{3|1}}`.

use crate::lock::ESSAY;
use crate::support::{Run, Site, YOSE, attributes, holds, lacks, tree};

fn git(site: &Site, arguments: &[&str]) {
    let settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
    Run::of(site.command("git").args(settings).args(arguments), b"").passes();
}

fn commit(site: &Site) {
    git(site, &["add", "-A"]);
    git(site, &["commit", "-q", "--allow-empty", "-m", "Work"]);
}

/// Makes the site a repository with one commit.
pub(crate) fn commit_all(site: &Site) {
    git(site, &["init", "-q"]);
    commit(site);
}

fn committed(files: &[(&str, &str)]) -> Site {
    let site = Site::new(files);
    commit_all(&site);
    site
}

fn diff_after(essay: &str) -> String {
    let site = committed(&[("content/a.md", ESSAY)]);
    site.write("content/a.md", essay);
    site.yose(&["diff", "--base", "HEAD"]).passes().out
}

#[test]
fn it_gives_old_and_new_values_and_touches_nothing() {
    let site = committed(&[("content/a.md", ESSAY), ("content/b.md", "`= 2 + 2`")]);
    site.write(
        "content/a.md",
        ESSAY.replace("{2|0}", "{3|1}").replace("== 9", "== 10") + "\n```tally\n{1|0}\nid: extra\n```",
    );
    site.write("content/b.md", "`= mean(*)`");
    git(&site, &["add", "content/b.md"]);
    let before = tree(&site.path(""));
    let text = site.yose(&["diff", "--base", "HEAD"]).passes().out;
    holds(
        &text,
        &[
            "Figure `board` changed",
            "actual `9` → `10`",
            "Figure `extra` added",
            "`2 + 2` removed: value `4`",
            "`mean(*)` added",
        ],
    );
    holds(&text, &["1 figure changed, 1 figure added, 1 claim added, 1 claim removed."]);
    lacks(&text, &["weakened", "thermograph"]);
    assert!(tree(&site.path("")) == before);
}

#[test]
fn prose_and_spelling_are_no_change() {
    holds(
        &diff_after(&ESSAY.replace("It counts", "Say").replace("{5||3|1}", "{5|{3|1}}").replace("== 9", "= 9.0")),
        &["No figure or claim changed."],
    );
}

#[test]
fn each_way_of_weakening_a_check_is_called_out() {
    for (from, to, words) in [
        (" is 7/2", "", "pin removed, `mean(A) is 7/2`"),
        ("`= mean(A) is 7/2`", "7/2", "pin removed"),
        ("expect temperature(A) > 1\n", "", "claim removed, `temperature(A) > 1`"),
        ("expect actual > 0\n", "", "figure `board`: check removed, `expect actual > 0`"),
        ("predicted == 9", "predicted >= 9", "check removed, `expect predicted == 9`"),
        ("temperature(A) > 1", "temperature(A) > 0", "claim removed, `temperature(A) > 1`"),
        ("id: board", "id: board\nexpect either", "gate loosened, `agree → either`"),
        // `expect disagree` needs a wrong prediction. This board is still predicted to score 9, but really scores 10.
        ("{6|2}\n{5|1}\n", "{9||8|4}\nexpect disagree\n", "gate loosened, `agree → disagree`"),
    ] {
        holds(&diff_after(&ESSAY.replace(from, to)), &["1 weakened check\n", words]);
    }
}

#[test]
fn a_pin_that_moves_with_its_game_is_not_weakened() {
    let site = committed(&[("content/a.md", "`= mean({4|0}) is 2`\n\n```tally\n{4|0}\n```")]);
    site.write("content/a.md", "`= mean({6|0}) is 3`\n\n```tally\n{4|0}\nfirst: right\n```");
    let text = site.yose(&["diff", "--base", "HEAD"]).passes().out;
    holds(&text, &["value `2` → `3`", "actual `4` → `0`", "1 figure changed, 1 claim changed."]);
    lacks(&text, &["weakened"]);
}

#[test]
fn a_page_can_change_through_a_shared_definition_alone() {
    let files =
        [("content/s.game", "A = {top|0}\ntop = 4\nother = 1\nexpect other == 1"), ("content/a.md", "`= mean(A)`")];
    let site = committed(&files);
    site.write("content/s.game", "A = {top|0}\ntop = 6\nother = 2");
    let text = site.yose(&["diff", "--base", "HEAD"]).passes().out;
    holds(&text, &["only through the shared definition of `top`.", "value `2` → `3`", "`s.game`: pin removed"]);
    holds(&text, &["- `top` in `s.game`: `top = 4` → `top = 6`\n"]);
    site.yose(&["diff", "--base", "HEAD", "--html", "review.html"]).passes();
    holds(&site.read("review.html"), &["<td><code>s.game</code></td><td><del><code>top = 4<", "<ins><code>top = 6<"]);
}

#[test]
fn a_renamed_page_keeps_its_checks_and_a_deleted_one_loses_them() {
    let site = committed(&[("content/a.md", ESSAY)]);
    std::fs::rename(site.path("content/a.md"), site.path("content/b.md")).unwrap();
    let text = site.yose(&["diff", "--base", "HEAD"]).passes().out;
    holds(&text, &["Renamed from `a.md`"]);
    lacks(&text, &["weakened"]);
    site.write("content/b.md", "Nothing.");
    holds(&site.yose(&["diff", "--base", "HEAD"]).passes().out, &["This page is gone", "5 weakened checks"]);
}

#[test]
fn the_site_may_be_in_a_sub_folder_or_be_new() {
    let site = committed(&[
        ("my blog/content/a.md", "`= mean(X)`"),
        ("my blog/content/x.game", "X = 1"),
        ("content/a.md", "`= oops`"),
    ]);
    site.write("my blog/content/x.game", "X = 2");
    site.write("new/content/a.md", "`= 3`");
    holds(&site.yose(&["diff", "my blog", "--base", "HEAD"]).passes().out, &["value `1` → `2`"]);
    holds(&site.yose(&["diff", "new", "--base", "HEAD"]).passes().out, &["This page is new", "1 claim added."]);
}

#[test]
fn it_explains_what_it_cannot_compare() {
    Site::essay("").yose(&["diff", "--base", "HEAD"]).fails(2, &["needs a git repository"]);
    let site = committed(&[("content/a.md", "`= mean({4|0}) is 3`")]);
    site.write("content/a.md", "`= mean({4|0}) is 2`");
    commit(&site);
    site.yose(&["diff", "--base", "nowhere"]).fails(2, &["unknown revision `nowhere`"]);
    site.yose(&["diff", "--base=--all"]).fails(2, &["unknown revision"]);
    // An error in the base is reported, but does not fail the command.
    let run = site.yose(&["diff", "--base", "HEAD~1"]).passes();
    holds(&run.err, &["HEAD~1:content/a.md:1:"]);
    holds(&run.out, &["The base does not build: it has 1 error"]);
    git(&site, &["clone", "-q", "--depth", "1", &format!("file://{}", site.path("").display()), "shallow"]);
    site.yose(&["diff", "shallow", "--base", "HEAD~1"]).fails(2, &["shallow", "fetch-depth: 0"]);
    site.write("content/a.md", "`= oops`");
    holds(&site.yose(&["diff", "--base", "HEAD"]).fails(1, &["oops"]).out, &["The working tree does not build"]);
}

#[test]
fn the_html_report_is_one_page_with_thermographs_overlaid() {
    let site = committed(&[("content/a.md", "```thermograph\n{4|0}\nid: t\n```")]);
    site.write("content/a.md", "```thermograph\n{5||3|1}\nid: t\n```\n\n``= \"<script>`\"``");
    holds(&site.yose(&["diff", "--base", "HEAD", "--html", "out/review.html"]).passes().out, &["``\"<script>`\"``"]);
    site.yose(&["diff", "--base", "HEAD", "--html", "content/a.md"]).fails(2, &["will not write"]);
    let html = site.read("out/review.html");
    holds(&html, &["Before", "After", "Overlaid", "before: {4 | 0}", "after: {5 || 3 | 1}", "&lt;script&gt;"]);
    lacks(&html, &["<script", "href=", "src=", "url("]);
    // Each of the three pictures has a title and a description, and no two of those may share an id.
    let ids = attributes(&html, "id");
    assert_eq!(ids.iter().collect::<std::collections::BTreeSet<_>>().len(), 6);
}

#[test]
fn a_long_report_fits_in_a_comment() {
    let text = diff_after(&(0..3_000).map(|n| format!("`= mean({n})` ")).collect::<String>());
    assert!(text.len() < 65_536);
    holds(&text, &["weakened checks", "would not fit"]);
}

#[test]
fn an_inserted_figure_is_not_paired_with_an_edited_one() {
    let block = |lines: &str| format!("```thermograph\n{lines}\n```\n\n");
    for (old, edited, inserted) in [
        ("{5||3|1}", "{5||3|0}", "{9|-7}"),
        ("{4|0}\ncaption: The corner.", "{8||6|2}\ncaption: The corner.", "{4|1}\ncaption: A side."),
    ] {
        let site = committed(&[("content/a.md", &block(old))]);
        for essay in [block(inserted) + &block(edited), block(edited) + &block(inserted)] {
            site.write("content/a.md", essay);
            let text = site.yose(&["diff", "--base", "HEAD"]).passes().out;
            let added = text.lines().find(|line| line.contains("` added: ")).unwrap();
            let inserted_game = inserted.lines().next().unwrap();
            // The report calls the first game that a figure draws `subject[1]`.
            holds(added, &[&format!("subject[1] `{inserted_game}`")]);
        }
    }
}

#[test]
fn changed_stones_are_marked() {
    let essay = "```goban\n$$ X X X X X\n$$ X . . O X\n$$ X X X X X\nsolve: false\n```";
    let site = committed(&[("content/a.md", essay)]);
    site.write("content/a.md", essay.replace("X . . O X", "X O . . X"));
    site.yose(&["diff", "--base", "HEAD", "--html", "review.html"]).passes();
    let html = site.read("review.html");
    holds(&html, &["Changed stones, marked with squares: B2 empty → White, D2 White → empty<"]);
    assert_eq!(html.matches("<svg").count(), 3);
}

#[test]
fn submodules_are_read_as_the_base_had_them() {
    let essays = committed(&[("a.md", "`= 1 + 1`")]);
    let blog = committed(&[("content/a.md", "`= 1 + 1`")]);
    for (inner, path, folder, essay) in [
        (&essays, "content", ".", "content/a.md"),
        (&essays, "content/more", ".", "content/more/a.md"),
        (&blog, "blog", "blog", "blog/content/a.md"),
    ] {
        let site = committed(&[]);
        let address = inner.path("");
        git(&site, &["-c", "protocol.file.allow=always", "submodule", "add", "-q", address.to_str().unwrap(), path]);
        commit(&site);
        git(&site, &["tag", "base"]);
        holds(&site.yose(&["diff", folder, "--base", "base"]).passes().out, &["No figure or claim changed."]);
        site.write(essay, "`= 1 + 2`");
        git(&site, &["-C", path, "commit", "-qam", "Edit"]);
        holds(&site.yose(&["diff", folder, "--base", "base"]).passes().out, &["value `2` → `3`"]);
    }
}

#[test]
#[cfg(unix)]
fn a_link_in_a_submodule_leads_to_the_base_s_copy_of_its_target() {
    let essays = committed(&[("a.md", "")]);
    std::os::unix::fs::symlink("../notes/b.md", essays.path("b.md")).unwrap();
    commit(&essays);
    let site = committed(&[("notes/b.md", "`= 1 + 1`")]);
    let address = essays.path("");
    git(&site, &["-c", "protocol.file.allow=always", "submodule", "add", "-q", address.to_str().unwrap(), "content"]);
    commit(&site);
    site.write("notes/b.md", "`= 1 + 2`");
    holds(&site.yose(&["diff", "--base", "HEAD"]).passes().out, &["value `2` → `3`"]);
}

#[test]
fn a_submodule_that_is_not_there_is_an_error() {
    let site = committed(&[("content/a.md", "")]);
    let submodule_mode = "160000";
    let missing_commit = "1".repeat(40);
    let index_entry = format!("{submodule_mode},{missing_commit},content/more");
    git(&site, &["update-index", "--add", "--cacheinfo", &index_entry]);
    git(&site, &["commit", "-qm", "Add a submodule"]);
    site.yose(&["diff", "--base", "HEAD"]).fails(2, &["submodule content/more", "git submodule update"]);
}

#[test]
fn git_dir_may_be_set_as_a_hook_sets_it() {
    let site = committed(&[("blog/content/a.md", "`= 1 + 1`")]);
    site.write("blog/content/a.md", "`= 1 + 2`");
    let diff = |variables: &[(&str, std::path::PathBuf)], from: &str, folder: &str| {
        let mut command = site.command(YOSE);
        command.current_dir(site.path(from)).envs(variables.to_vec()).args(["diff", folder, "--base", "HEAD"]);
        holds(&Run::of(&mut command, b"").passes().out, &["value `2` → `3`"]);
    };
    diff(&[("GIT_DIR", ".git".into()), ("GIT_INDEX_FILE", ".git/index".into())], "", "blog");
    diff(&[("GIT_DIR", site.path(".git"))], "", "blog");
    diff(&[("GIT_DIR", site.path(".git"))], "blog", ".");
    std::fs::rename(site.path(".git"), site.path("elsewhere")).unwrap();
    diff(&[("GIT_DIR", "elsewhere".into())], "", "blog");
    diff(&[("GIT_DIR", site.path("elsewhere")), ("GIT_WORK_TREE", site.path(""))], "blog", ".");
}

#[test]
#[cfg(unix)]
fn the_base_goes_through_smudge_filters() {
    let site = committed(&[]);
    git(&site, &["config", "filter.short.clean", "sed s/temperature/T/"]);
    git(&site, &["config", "filter.short.smudge", "sed s/T/temperature/"]);
    site.write(".gitattributes", "*.md filter=short\n");
    site.write("content/a.md", "`= temperature({4|0})`\n");
    site.write("content/b.md", "`= temperature({6|0})`\n");
    commit(&site);
    let run = site.yose(&["diff", "--base", "HEAD"]).passes();
    holds(&run.out, &["No figure or claim changed."]);
    assert_eq!(run.err, "");
}

/// The pull request's own base may be older than the commit that GitHub merges it into.
#[test]
fn the_workflow_compares_with_the_first_parent_of_the_merge() {
    let workflow = crate::support::read("docs/workflow.yml");
    holds(&workflow, &["--base \"$(git rev-parse HEAD^1)\""]);
    lacks(&workflow, &["base.sha"]);
    let site = committed(&[("content/a.md", "`= 1 + 1`"), ("content/b.md", "`= 2 + 2`")]);
    git(&site, &["checkout", "-qb", "topic"]);
    site.write("content/a.md", "`= 1 + 2`");
    commit(&site);
    git(&site, &["checkout", "-q", "-"]);
    site.write("content/b.md", "`= 2 + 3`");
    commit(&site);
    git(&site, &["merge", "-q", "--no-edit", "topic"]);
    let text = site.yose(&["diff", "--base", "HEAD^1"]).passes().out;
    holds(&text, &["`a.md`"]);
    lacks(&text, &["`b.md`"]);
}
