//! `Plan for` blocks: which item each belongs to, and how to write a new one.

use crate::language::{BlockKind, ENGLISH, Label};
use crate::lint::conflicts;
use crate::project::{BlockId, Project};
use crate::syntax::Header;
use crate::text::{Edit, Span, line_end, words};

/// The item that a plan names.
pub fn item_of(project: &Project, plan: BlockId) -> Option<BlockId> {
    project.plans[project.plans.binary_search_by_key(&plan, |it| it.0).ok()?].1
}

/// Whose figures a block shows: a plan its item's, and any other its own.
pub fn subject(project: &Project, id: BlockId) -> BlockId {
    item_of(project, id).unwrap_or(id)
}

/// The plan that holds for an item.
pub fn plan_of(project: &Project, item: BlockId) -> Option<BlockId> {
    project.plans.iter().find(|(_, planned)| *planned == Some(item)).map(|(plan, _)| *plan)
}

/// What follows `Plan for`. With the title behind the id, the user is told when a new version of
/// the document gives that id to another item.
pub fn heading(project: &Project, item: BlockId) -> Option<String> {
    let (name, title) = (name(project, item)?, project.block(item).title());
    let has_room = name != title && !title.contains("//");
    Some(format!("{name}: {}", if has_room { title } else { "" }).trim_end().to_owned())
}

/// What a plan can call an item: its id or, where another item has that too, its title.
pub fn name(project: &Project, item: BlockId) -> Option<&str> {
    let block = project.block(item);
    let is_among =
        |twins: &[(BlockId, BlockId)]| twins.iter().any(|it| it.0 == item || it.1 == item);
    let id = block.id().filter(|_| !is_among(project.duplicate_ids()));
    let title = || Some(block.title()).filter(|_| !is_among(project.repeated_titles()));
    // `Plan for B2: Pay:` would be read as a plan for B2.
    let is_read_back = |name: &&str| {
        let header = format!("{} {name}:", keyword_in(ENGLISH.headers));
        Header::parse(&header).is_some_and(|header| header.title == *name)
            && project.resolve(name) == Some(item)
    };
    id.filter(is_read_back).or_else(|| title().filter(is_read_back))
}

fn keyword_in(headers: &[(BlockKind, &[&str])]) -> String {
    let mut rows = headers.iter().filter(|row| row.0 == BlockKind::Plan);
    words::capitalised(rows.next().map_or("", |row| row.1[0]))
}

/// A plan that is yet to be written.
pub struct NewPlan {
    pub header: String,
    pub file: u32,
    /// The user goes on at the end of the line with the plan's first field.
    pub edit: Edit,
}

/// It goes below the last plan or, as the first, at the end of the file with the settings.
pub fn new_plan(project: &Project, item: BlockId) -> Option<NewPlan> {
    let last = project.plans.last().map(|(plan, _)| *plan);
    let file = last.or(project.settings_block)?.file;
    conflicts(project, file).is_empty().then_some(())?;
    let text = &project.files[file as usize].text;
    let at = match last {
        Some(last) => super::actions::end_of_text(project, last),
        None => text.trim_end().len() as u32,
    };
    let (language, end) = (project.context.language(), line_end(text));
    let header = format!("{} {}", keyword_in(language.headers), heading(project, item)?);
    let plan = format!("{end}{end}{header}{end}  {}: ", language.spelling(Label::Release));
    Some(NewPlan { header, file, edit: Edit::new(Span::at(at), plan) })
}
