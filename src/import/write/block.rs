//! One use case's text, laid out as a `.req` file usually is.

use std::collections::BTreeSet;

use super::{capitalised, clean, comment, labels};
use crate::import::Item;
use crate::language::{BlockKind, Label, Language};
use crate::spec::{Block, Branch, Step, UseCase};
use crate::syntax::{Header, Node, NodeKind, Role, is_short, split};
use crate::text::{Span, lines, words};

#[derive(Default)]
pub struct Written {
    pub text: String,
    /// How many lines had no place but a comment.
    pub comments: usize,
    /// The labels of the fields that are kept and not counted.
    pub uncounted: Vec<String>,
}

struct Writer<'a> {
    block: &'a Block,
    use_case: &'a UseCase,
    language: &'a Language,
    /// Whether each step is put on one line, and all other prose into comments.
    is_cautious: bool,
    written: Written,
}

/// Text that is moved can come to look like a step or a field. The recogniser is the judge: the
/// first layout that it counts as it counts the document is written.
pub fn item(item: &Item, own: &'static Language, project: &'static Language) -> Written {
    let write = |is_cautious, language| {
        let mut writer = Writer {
            block: &item.block,
            use_case: item.use_case(),
            language,
            is_cautious,
            written: Written::default(),
        };
        writer.block();
        writer.written
    };
    let reads_back = |written: &Written| {
        split(&written.text).len() == 1
            && counts(&Block::parse(&written.text, own)) == counts(&item.block)
    };
    let mut layouts =
        [false, true].into_iter().map(|is_cautious| (is_cautious, write(is_cautious, own)));
    match layouts.find(|(_, written)| reads_back(written)) {
        Some((_, written)) if own == project => written,
        Some((is_cautious, _)) => write(is_cautious, project),
        None => Some(as_it_stands(item))
            .filter(|it| own == project && reads_back(it))
            .unwrap_or_else(|| write(true, project)),
    }
}

fn counts(block: &Block) -> Option<impl PartialEq + use<>> {
    let use_case = block.use_case()?;
    let mut branches: Vec<_> =
        use_case.branches.iter().map(|it| (it.sort as u8, it.flow.steps().count())).collect();
    branches.sort_unstable();
    let lists = [
        &use_case.actors,
        &use_case.preconditions,
        &use_case.postconditions,
        &use_case.business_rules,
    ];
    Some((use_case.main.steps().count(), branches, lists.map(Vec::len), use_case.size.is_some()))
}

fn as_it_stands(item: &Item) -> Written {
    let text = item
        .text
        .lines()
        .flat_map(|line| [crate::text::escape::printable(line), "\n".into()])
        .collect();
    Written { text, ..Written::default() }
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, text: &str) {
        self.written.text.extend([&"  ".repeat(depth), &clean(text), "\n"]);
    }

    fn comment(&mut self, text: &str) {
        self.written.text.extend(["  ", &comment(text)]);
        self.written.comments += 1;
    }

    /// `lead` and the text, with its later lines indented under it.
    fn paragraph(&mut self, depth: usize, lead: &str, text: Span) {
        let text = self.block.slice(text);
        let own = lines(text).map(|line| words::trim(line.of(text)));
        let mut own = own.filter(|line| !line.is_empty() && !line.starts_with("//")).map(unmarked);
        let first = own.next().unwrap_or_default();
        if self.is_cautious {
            return self.line(
                depth,
                &own.fold(format!("{lead} {first}"), |all, line| format!("{all} {line}")),
            );
        }
        self.line(depth, &format!("{lead} {first}"));
        own.for_each(|line| self.line(depth + 2, &line));
    }

    fn block(&mut self) {
        let tree = &self.block.tree;
        self.header();
        let comments =
            tree.lines.iter().filter(|line| line.role == Role::Comment).map(|line| line.content);
        for remark in comments.chain(tree.asides()).collect::<BTreeSet<Span>>() {
            let text = unmarked(tree.slice(remark).trim_start_matches("// "));
            let is_bare_label = self.language.label(&text, BlockKind::UseCase).is_some();
            if !is_bare_label && !self.language.is_nothing(&text) {
                self.comment(&text);
            }
        }
        if !self.use_case.actors.is_empty() {
            let names: Vec<String> = self
                .use_case
                .actors
                .iter()
                .map(|&name| unmarked(&self.block.prose(name)))
                .collect();
            self.line(
                1,
                &format!("{}: {}", self.language.spelling(Label::Actors), names.join(", ")),
            );
        }
        tree.fields().for_each(|(index, field)| self.field(index, field));
        self.conditions(Label::Preconditions, &self.use_case.preconditions);
        self.flows();
        self.conditions(Label::Postconditions, &self.use_case.postconditions);
        self.conditions(Label::BusinessRules, &self.use_case.business_rules);
    }

    fn header(&mut self) {
        let (id, title) = (self.block.id().unwrap_or_default(), self.block.title());
        let keyword = super::keyword(BlockKind::UseCase, self.language);
        let line = clean(&format!("{}: {title}", [&keyword, id].join(" ").trim_end()));
        match Header::parse(&line).is_some_and(|header| header.id == id) {
            true => self.line(0, &line),
            // A title such as "B2B order" would be read as an id and a title.
            false => {
                self.line(0, &format!("{keyword}:"));
                self.line(1, &format!("{}: {title}", self.language.spelling(Label::UseCaseName)));
            }
        }
    }

    /// A field that adds nothing to the size.
    fn field(&mut self, index: u32, field: &Node) {
        let written = capitalised(&unmarked(&self.block.prose(field.label)));
        let items = self.block.tree.children(index).map(|(_, item)| item);
        let is_free = || {
            is_short(&written)
                && self.language.loose_label(&written, true).is_none_or(|it| it == Label::Note)
                && Header::parse(&format!("{written}:")).is_none()
        };
        let label = match field.kind {
            NodeKind::Field(label) if label.holds_steps() || label.holds_conditions() => return,
            NodeKind::Field(label) if label.holds_actors() => {
                return self.actor_remarks(&written, [field].into_iter().chain(items));
            }
            NodeKind::Field(Label::Note) | NodeKind::UnknownField => {
                Some(written.as_str()).filter(|_| is_free())
            }
            NodeKind::Field(Label::UseCaseId | Label::UseCaseName) => None,
            NodeKind::Field(label) => Some(self.language.spelling(label)),
            _ => None,
        };
        let is_prose = !matches!(field.kind, NodeKind::Field(label) if !label.holds_prose());
        let mut texts =
            [field].into_iter().chain(items).filter(|it| !it.text.is_empty()).peekable();
        let Some(label) =
            label.filter(|_| !(self.is_cautious && is_prose) && texts.peek().is_some())
        else {
            let all: Vec<String> = texts
                .map(|it| unmarked(&self.block.prose(it.label.or(it.text).to(it.text))))
                .collect();
            return self.comment(
                if all.is_empty() || field.text.is_empty() {
                    format!("{written}: {}", all.join("; "))
                } else {
                    all.join("; ")
                }
                .trim_end_matches([':', ' ']),
            );
        };
        if label == written
            && is_prose
            && !matches!(field.kind, NodeKind::Field(Label::Description | Label::Trigger))
        {
            self.written.uncounted.push(written.clone());
        }
        let first = texts.next_if(|it| it.parent.is_none() || !is_prose);
        self.paragraph(1, &format!("{label}:"), first.map(|it| it.text).unwrap_or_default());
        for item in texts {
            let is_counted_off = self.block.slice(item.label).parse::<u32>().is_ok();
            self.paragraph(
                2,
                "-",
                if is_counted_off { item.text } else { item.label.or(item.text).to(item.text) },
            );
        }
    }

    /// What a list of actors says besides their names.
    fn actor_remarks<'n>(&mut self, label: &str, entries: impl Iterator<Item = &'n Node>) {
        for text in entries.map(|entry| entry.text) {
            let is_name = |word: Span| {
                self.use_case.actors.iter().any(|name| name.contains(word.shifted(text.start)))
            };
            if !words::words(self.block.slice(text)).all(is_name) {
                self.comment(&format!("{label}: {}", unmarked(&self.block.prose(text))));
            }
        }
    }

    fn conditions(&mut self, label: Label, conditions: &[Span]) {
        if !conditions.is_empty() {
            self.line(1, &format!("{}:", self.language.spelling(label)));
        }
        for &condition in conditions {
            let nodes = &self.block.tree.nodes;
            let node = nodes.get(nodes.partition_point(|node| node.text.start < condition.start));
            let name = node
                .map(|node| self.block.slice(node.label))
                .filter(|name| name.starts_with(char::is_alphabetic) && name.len() > 1);
            self.paragraph(2, &name.map_or("-".to_owned(), |name| format!("- {name}:")), condition);
        }
    }

    fn flows(&mut self) {
        let (block, use_case) = (self.block, self.use_case);
        if !use_case.main.entries.is_empty() {
            self.line(1, &format!("{}:", self.language.spelling(Label::MainScenario)));
        }
        for (step, number) in use_case.main.entries.iter().zip(labels::of_main(block, use_case)) {
            self.step(2, number.map(|number| number.to_string()), step);
        }
        let labels = labels::of_branches(block, use_case);
        for section in [Label::Alternatives, Label::Extensions, Label::Exceptions] {
            let mut own = use_case
                .branches
                .iter()
                .zip(&labels)
                .filter(|(it, _)| labels::section(it) == section)
                .peekable();
            if own.peek().is_some() {
                self.line(1, &format!("{}:", self.language.spelling(section)));
            }
            own.for_each(|(branch, label)| self.branch(branch, label));
        }
    }

    fn branch(&mut self, branch: &Branch, label: &str) {
        let heading = unmarked(&self.block.prose(branch.heading.or(self.name_of(branch))));
        // A colon would make a first step of the rest of the condition.
        let heading = heading
            .trim_end_matches([':', '：', ' '])
            .replace(" : ", ": ")
            .replace(": ", " - ")
            .replace('：', " - ");
        self.line(2, &format!("{label}. {heading}"));
        if branch.condition != branch.heading {
            self.paragraph(
                3,
                &format!("{}:", self.language.spelling(Label::Trigger)),
                branch.condition,
            );
        }
        let joint = if label.ends_with(|c: char| c.is_ascii_digit()) { "." } else { "" };
        for (step, number) in branch.flow.entries.iter().zip(1..) {
            self.step(3, Some(format!("{label}{joint}{number}")), step);
        }
    }

    /// `Alternative flow 2`, for a branch that has no other title. Empty if it has not even that.
    fn name_of(&self, branch: &Branch) -> Span {
        let nodes = &self.block.tree.nodes;
        let own = &nodes[branch.node as usize];
        let field = own.parent.map(|field| &nodes[field as usize]).filter(|it| it.line == own.line);
        field
            .filter(|_| !branch.label.is_empty())
            .map_or(Span::default(), |it| it.label.to(branch.label))
    }

    fn step(&mut self, depth: usize, label: Option<String>, step: &Step) {
        self.paragraph(depth, &label.map_or(String::new(), |label| format!("{label}.")), step.text);
    }
}

/// Without Markdown's marks for a heading or bold text.
fn unmarked(line: &str) -> String {
    let title = line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#'));
    let text = title.unwrap_or(line);
    let is_bold = text.starts_with("**")
        || text.starts_with("- **")
        || text.matches("**").count() == 1 && !text.contains(" ** ");
    if is_bold { text.replacen("**", "", 2) } else { text.to_owned() }
}
