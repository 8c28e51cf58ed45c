//! Changes that are offered for a place or a selection, with or without a diagnostic there.

mod glossary;
mod nouns;

pub(super) use glossary::end_of_text;

use crate::analysis::Analysis;
use crate::language::{BlockKind, Label};
use crate::lint::{self, conflicts, is_renumbering, next_free_id, refile};
use crate::project::{BlockId, Placed, Project};
use crate::spec::Sort;
use crate::text::{Edit, Fix, Span, words};

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub title: String,
    /// Each with the index of its file.
    pub edits: Vec<(u32, Edit)>,
}

/// Where the cursor is. The selection counts from the start of the block.
struct Cursor<'a> {
    project: &'a Project,
    id: BlockId,
    placed: &'a Placed,
    selection: Span,
}

/// They do not repeat the fixes of the diagnostics at the selection.
pub fn actions(analysis: &Analysis, file: u32, selection: Span) -> Vec<Action> {
    let project = &analysis.project;
    if project.files[file as usize].document.is_some() {
        return in_document(project, file, selection).unwrap_or_default();
    }
    let Some(id) = project.block_at(file, selection.start) else { return Vec::new() };
    let placed = project.placed(id);
    let inside = |offset: u32| {
        (offset.max(selection.start) - placed.offset).min(placed.block().tree.text.len() as u32)
    };
    let selection = Span { start: inside(selection.start), end: inside(selection.end) };
    let cursor = Cursor { project, id, placed, selection };
    let mut fixes = cursor.filings();
    fixes.extend(cursor.new_id());
    let here = analysis
        .findings(id)
        .filter(|it| it.span.start <= selection.end && selection.start <= it.span.end);
    let offered: Vec<&Fix> = here.flat_map(|finding| &finding.fixes).collect();
    fixes.retain(|fix| !offered.contains(&fix));
    let mut actions = glossary::actions(&cursor);
    actions.extend(fixes.into_iter().map(|fix| {
        let place = |edit: Edit| (file, edit.shifted(placed.offset));
        Action { title: fix.title, edits: fix.edits.into_iter().map(place).collect() }
    }));
    if !offered.iter().any(|fix| is_renumbering(fix)) {
        actions.extend(renumberings(project, id).into_iter().map(|(action, _)| action));
    }
    let is_merged = |file| conflicts(project, file).is_empty();
    actions.retain(|action| action.edits.iter().all(|&(file, _)| is_merged(file)));
    actions
}

/// A document is never changed, but the glossary can learn from it.
fn in_document(project: &Project, file: u32, selection: Span) -> Option<Vec<Action>> {
    let (id, start) = super::cursor::locate(project, file, selection.start)?;
    let placed = project.placed(id);
    let selection = Span { start, end: placed.in_block(selection.end)?.max(start) };
    let mut actions = glossary::actions(&Cursor { project, id, placed, selection });
    actions.retain(|action| action.edits.iter().all(|it| conflicts(project, it.0).is_empty()));
    Some(actions)
}

/// A finding's fixes, with the file's offsets, and whether each is safe. A rule sees one block, so
/// its renumbering is worked out again with the rest of the project.
pub fn of_fixes(project: &Project, id: BlockId, fixes: Vec<Fix>) -> Vec<(Action, bool)> {
    if fixes.iter().any(is_renumbering) {
        return renumberings(project, id);
    }
    let action = |fix: Fix| {
        let edits = fix.edits.into_iter().map(|edit| (id.file, edit)).collect();
        (Action { title: fix.title, edits }, fix.safe)
    };
    fixes.into_iter().map(action).collect()
}

/// Each way to renumber a use case, in whichever files name its steps, and whether it is safe.
pub fn renumberings(project: &Project, id: BlockId) -> Vec<(Action, bool)> {
    let action = |way: lint::Renumbered| {
        let own = way.fix.edits.into_iter().map(|edit| (id, edit));
        let all = own.chain(way.elsewhere).map(|edit| super::in_file(project, edit));
        let (edits, left): (Vec<_>, Vec<_>) = all.partition(|it| super::may_change(project, it.0));
        let left = left.first().map(|(file, _)| &project.files[*file as usize].path);
        let title =
            way.fix.title + &left.map(|path| format!(", but not in `{path}`")).unwrap_or_default();
        (Action { title, edits }, way.fix.safe)
    };
    let ways = lint::renumberings(project, id).into_iter();
    ways.filter(|_| super::may_change(project, id.file)).map(action).collect()
}

impl Cursor<'_> {
    fn line(&self) -> usize {
        self.placed.block().tree.line_at(self.selection.start)
    }

    /// On a branch's first line: its other possible sections, the likelier first.
    fn filings(&self) -> Vec<Fix> {
        let block = self.placed.block();
        let (line, branches) = (self.line(), block.use_case().map_or(&[][..], |it| &it.branches));
        let Some(index) =
            branches.iter().position(|it| block.tree.nodes[it.node as usize].line as usize == line)
        else {
            return Vec::new();
        };
        let sections = match branches[index].sort {
            Sort::Alternative => [Label::Alternatives, Label::Exceptions],
            Sort::Exception => [Label::Exceptions, Label::Alternatives],
        };
        let others = sections.into_iter().filter(|&section| section != branches[index].section);
        others.filter_map(|to| refile(block, self.project.context.language(), index, to)).collect()
    }

    /// On a header with no id: the next in the series of the nearest block of its kind.
    fn new_id(&self) -> Option<Fix> {
        let tree = &self.placed.block().tree;
        let usual = match tree.kind {
            _ if self.line() > 0 || !tree.id.is_empty() => return None,
            BlockKind::UseCase => "UC-1",
            BlockKind::Work => "W-1",
            _ => return None,
        };
        let like = super::nearest_id(self.project, Some(self.id), tree.kind);
        let id = next_free_id(self.project, like.unwrap_or(usual))?;
        let header = tree.slice(tree.header());
        let keyword = words::trim(header.split([':', '：']).next()?);
        let at = Span::locate(keyword, &tree.text).end;
        // `Use case name: Pay` has no room for an id.
        let parsed = format!("{keyword} {id}{}", &header[keyword.len()..]);
        crate::syntax::Header::parse(&parsed).filter(|header| header.id == id)?;
        let edits = vec![Edit::new(Span::at(at), format!(" {id}"))];
        Some(Fix { title: format!("Give it the id `{id}`"), edits, safe: false })
    }
}
