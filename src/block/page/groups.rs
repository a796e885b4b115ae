//! Which figures of a page go to a helper, and which must go together.
//!
//! Each figure has some *topics*. Figures with a topic in common need one another's results, or would do the same work,
//! so they form a *group*, which is solved in one store.

use rustc_hash::FxHashMap;

use super::figure::{Figure, Stage};
use super::helper::{Errand, Task};
use crate::block::inputs::Inputs;
use crate::block::kind::Subjects;
use crate::block::{Checker, FigureBlock, goban};
use crate::lang::{Expr, Interpreter, Layer, Name};
use crate::solver::HEAVY_WORK;

/// Figures with no topic in common may still share some work, which each helper then repeats. This bounds that waste.
/// It must not depend on the number of threads.
const MOST_HELPERS: usize = 16;

#[derive(PartialEq, Eq, Hash)]
enum Topic {
    /// The page's own checker. No figure of this group goes to a helper.
    Home,
    /// Two figures with the same key fill in one and the same entry of the ledger.
    LedgerKey(String),
    /// A figure's id, or the name of a definition whose work is remembered. A recursive function is such a definition,
    /// since the result of each call is kept.
    Name(Name),
    /// The expressions that a figure draws, as text.
    Subjects(Vec<String>),
    /// A large region of a figure's Go diagram, as text.
    GoRegion(String),
}

/// Joins the figures that have a topic in common. A figure is a member by its index. The member `home` stands for the
/// page's own checker, and the figures that must stay with the page are joined to it.
fn grouped(figures: &[Figure], home: usize, checker: &mut Checker<'_>) -> Groups {
    let needed_at_home = diagrams_needed_at_home(figures, &checker.source.text);
    let mut groups = Groups::new(figures.len() + 1);
    let mut first_with_topic = FxHashMap::from_iter([(Topic::Home, home)]);
    for (index, figure) in figures.iter().enumerate() {
        let is_needed_at_home = figure.block.id().is_some_and(|id| needed_at_home.contains(&id.text.to_owned()));
        // A figure that the page has begun, or that a helper has solved already, is not dealt out again.
        let is_taken_up = figure.stage != Stage::Waiting;
        if is_taken_up || is_needed_at_home {
            groups.join(index, home);
        }
        for topic in topics(&figure.block, checker) {
            let first_member = *first_with_topic.entry(topic).or_insert(index);
            groups.join(index, first_member);
        }
    }
    groups
}

/// Deals the groups out to helpers, in turn. An *errand* is the list of one helper's figures.
pub(super) fn errands<'f>(figures: &'f [Figure], checker: &mut Checker<'_>) -> Vec<Errand<'f>> {
    // The page's own checker counts as one more member, after the figures.
    let home = figures.len();
    let mut groups = grouped(figures, home, checker);
    let mut errands: Vec<Errand<'f>> = Vec::new();
    let mut helper_of_group = FxHashMap::default();
    for (index, figure) in figures.iter().enumerate() {
        let group = groups.leader(index);
        let stays_with_page = group == groups.leader(home);
        if stays_with_page {
            continue;
        }
        let next_helper = helper_of_group.len() % MOST_HELPERS;
        let helper = *helper_of_group.entry(group).or_insert(next_helper);
        let is_new_helper = helper == errands.len();
        if is_new_helper {
            errands.push(Errand::default());
        }
        errands[helper].tasks.push(Task { index, block: &figure.block, definition: figure.definition });
    }
    errands
}

/// All that a figure may have in common with others.
fn topics(block: &FigureBlock, checker: &mut Checker<'_>) -> Vec<Topic> {
    // `ties.names` has the figures and remembered definitions that this figure uses, directly or through definitions.
    let ties = checker.interpreter.ties_of(&block.all_expressions());
    let mut topics: Vec<Topic> = ties.names.into_iter().map(Topic::Name).collect();
    if ties.may_quote {
        // Only the page's own checker can quote another essay.
        topics.push(Topic::Home);
    }
    topics.push(Topic::LedgerKey(block.key()));
    if let Some(id) = block.id() {
        topics.push(Topic::Name(id.text.into()));
    }
    if matches!(block.kind.subjects, Subjects::Diagram) {
        topics.extend(go_regions(block, checker).into_iter().map(Topic::GoRegion));
    } else if block.kind.shares_work {
        // For this kind of figure the store remembers its work, so a second figure of the same subjects can reuse it.
        topics.push(Topic::Subjects(block.request.subjects.iter().map(Expr::to_string).collect()));
    }
    topics
}

/// The large regions of a block's diagram. It is read apart from the page, and any error is left for the page to find.
fn go_regions(block: &FigureBlock, checker: &Checker<'_>) -> Vec<String> {
    let small_budget = HEAVY_WORK / 100;
    let mut interpreter = Interpreter::new(checker.page, checker.shared, Layer::Page, small_budget);
    let inputs = Inputs::evaluate(block.kind.options, &block.request, &mut interpreter, checker.files);
    inputs.and_then(|mut inputs| goban::large_region_keys(&mut inputs)).unwrap_or_default()
}

/// The ids whose `regions` the page seems to use outside its figures. A diagram's regions cannot leave the store that
/// solved them. This is a guess from the text, and if it misses a use, the page is only checked again, alone.
fn diagrams_needed_at_home(figures: &[Figure], text: &str) -> Vec<String> {
    let in_figures: Vec<&Expr> = figures.iter().flat_map(|figure| figure.block.all_expressions()).collect();
    let mut ids = Vec::new();
    for (offset, _) in text.match_indices(".regions") {
        let is_in_a_figure = in_figures.iter().any(|expr| expr.span.range().contains(&offset));
        if is_in_a_figure {
            continue;
        }
        // The id is the name just before the dot.
        let id = text[..offset].rsplit(|c| !crate::lang::is_name_character(c)).next().unwrap_or_default();
        ids.push(id.to_owned());
    }
    ids
}

/// Members, by their indices, joined into groups. Following `parents` from a member leads to its group's leader.
struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    fn new(members: usize) -> Self {
        Self { parents: (0..members).collect() }
    }

    fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            // Skipping a parent on the way keeps the paths short.
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let leader = self.leader(one);
        self.parents[leader] = self.leader(other);
    }
}
