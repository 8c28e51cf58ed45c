//! The lines of a section as the text of a block. What must not count becomes a comment.

use std::ops::Range;

use super::line::{Line, Origin};
use super::narrative;
use super::sections::Section;
use crate::language::{ENGLISH, Label, Language};
use crate::spec::Block;
use crate::syntax::NodeKind;
use crate::text::{Traced, words};

/// Adds a section's lines to its header.
pub fn add_lines(text: &mut Traced, section: &Section, lines: &[Line], language: &Language) {
    let own = &lines[section.lines.clone()];
    let (captions, nominal) = (picture_captions(own), nominal_scenario(own, language));
    let is_story = own.get(1..).is_some_and(|below| narrative::is_flow(below, language));
    for (at, line) in own.iter().enumerate() {
        if at > 0 && ends_field(&own[at - 1..], language) {
            text.push_ours(&format!("**{}:**\n", language.spelling(Label::Note)));
        }
        if nominal.start == at && !nominal.is_empty() || is_story && at == 1 {
            text.push_ours(&format!("# {}\n", language.spelling(Label::MainScenario)));
        }
        if section.naming.contains(&(section.lines.start + at)) {
            continue;
        }
        // A heading that a field has given another name is kept beside it.
        let is_old_title = at == 0 && line.label().is_none();
        let is_caption = captions.contains(&at) && line.level().is_none();
        let is_pointer = !nominal.is_empty() && points_to_scenario(line);
        add_line(
            text,
            line,
            is_left_blank(&own[at..])
                || names_figure(line, language)
                || is_old_title
                || is_caption
                || is_pointer
                || nominal.contains(&at),
        );
    }
}

fn add_line(text: &mut Traced, line: &Line, is_remark: bool) {
    const WIDEST: usize = 200;
    let is_kept_out = is_remark || line.is_aside();
    if !line.wrapped && !line.is_item() && !is_kept_out {
        text.push_ours("\n");
    }
    text.push_ours(&" ".repeat((line.indent as usize).min(WIDEST)));
    text.push_ours(match line.origin {
        Origin::Picture => "// [picture] ",
        _ if is_kept_out && !line.lexed.is_comment => "// ",
        _ => "",
    });
    text.push_from(&line.text, &line.text);
    text.push_ours("\n");
}

/// Whether the second of these lines is no part of the first one's field: "Table 3: Hire" under a
/// table of fields, or a table of tests under a list of steps.
fn ends_field(lines: &[Line], language: &Language) -> bool {
    let (above, line) = (&lines[0], &lines[1]);
    if line.origin == Origin::Heads {
        let is_plain_row =
            |next: &Line| next.origin == Origin::Row && next.step_label().0.is_empty();
        return above.origin == Origin::Text
            && above.step_label().number().is_some()
            && lines.get(2).is_some_and(is_plain_row);
    }
    let is_in_table = matches!(above.origin, Origin::Caption | Origin::Value)
        || above.origin == Origin::Row && above.indent > 0;
    let is_prose = line.origin == Origin::Text
        && line.level().is_none()
        && !line.is_item()
        && line.label().is_none();
    is_in_table && is_prose && !line.lexer(language).is_condition(line.lexed.text)
}

/// Where the main scenario is a picture, the sentence or two beside it are no steps.
fn picture_captions(lines: &[Line]) -> Range<usize> {
    let Some(label) = lines.iter().rposition(|line| line.label().is_some_and(Label::is_main))
    else {
        return 0..0;
    };
    let is_next_field = |line: &Line| {
        line.label().is_some()
            || line.level().is_some_and(|level| level <= lines[label].lexed.rank())
    };
    let flow = &lines[label + 1..];
    let flow = &flow[..flow.iter().position(is_next_field).unwrap_or(flow.len())];
    let prose = || flow.iter().filter(|line| !line.is_aside() && !line.stands_out());
    let is_picture = flow.iter().any(|line| line.origin == Origin::Picture)
        && prose().count() <= 2
        && !prose().any(Line::is_item);
    label + 1..label + 1 + if is_picture { flow.len() } else { 0 }
}

/// Whether the first line is a template's number that nobody wrote anything after.
fn is_left_blank(lines: &[Line]) -> bool {
    let is_apart = |next: &Line| {
        next.origin == Origin::Caption
            || next.origin == Origin::Text && (next.label().is_some() || next.level().is_some())
    };
    let line = &lines[0];
    line.words().is_empty()
        && line.step_label().position().is_some()
        && !line.step_label().is_named()
        && lines.get(1).is_none_or(is_apart)
}

/// "Figure 3: Paying", which would otherwise pass for the title of a branch.
fn names_figure(line: &Line, language: &Language) -> bool {
    let after = |it: &Language| words::strip_phrase(line.words(), it.document.figures);
    let number =
        || after(language).or_else(|| after(ENGLISH)).map(|it| it.trim_start_matches(['.', ' ']));
    let is_caption = |rest: &str| {
        let title = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        rest.starts_with(|c: char| c.is_ascii_digit()) && !title.starts_with(char::is_lowercase)
    };
    !line.is_item() && line.level().is_none() && !line.wrapped && number().is_some_and(is_caption)
}

/// The 2.1 of "Scenario 2.1".
fn scenario(line: &Line) -> Option<&str> {
    let caption = line.lexed.caption.filter(|it| it.label == Some(Label::Flow))?;
    Some(caption.tag.of(&line.text)).filter(|tag| !tag.is_empty())
}

/// A cell that only says "Scenario 2.1" or "Scenario 2.2, 2.3".
fn points_to_scenario(line: &Line) -> bool {
    line.origin == Origin::Value
        && scenario(line).is_some()
        && !line.value().contains(char::is_alphabetic)
}

/// The row "Scenario 2.1 | Nominal case", where no steps stand above it.
fn called_nominal(lines: &[Line], language: &Language) -> Option<usize> {
    lines.windows(2).take_while(|two| two[0].step_label().number().is_none()).position(|two| {
        two[0].origin == Origin::Caption
            && scenario(&two[0]).is_some()
            && two[1].origin == Origin::Value
            && language.loose_label(two[1].words(), true) == Some(Label::MainScenario)
    })
}

/// Where the main scenario only points to a scenario below, or sums it up: that one's lines above its steps.
fn nominal_scenario(lines: &[Line], language: &Language) -> Range<usize> {
    let find = || {
        let is_pointer = |two: &[Line]| {
            two[0].label() == Some(Label::MainScenario) && points_to_scenario(&two[1])
        };
        let pointer = lines.windows(2).position(is_pointer).map(|at| at + 1);
        let name = scenario(&lines[pointer.or_else(|| called_nominal(lines, language))?]);
        let start = lines.iter().position(|it| it.stands_out() && scenario(it) == name)?;
        let length = lines[start..].iter().position(|it| it.step_label().number() == Some(1))?;
        Some(start..start + length)
    };
    find().unwrap_or_default()
}

/// A document's `Size` or `Share` is not ours, and must not change a figure. `None` if it has none.
pub fn without_figures(text: &Traced, block: &Block) -> Option<Traced> {
    let tree = &block.tree;
    let mut lines = Vec::new();
    for (at, field) in tree.fields() {
        if matches!(field.kind, NodeKind::Field(label) if label.sets_figure()) {
            let below = tree.children(at).next().filter(|_| field.text.is_empty());
            lines.extend([field.line].into_iter().chain(below.map(|(_, value)| value.line)));
        }
    }
    lines.dedup();
    let (mut kept, mut done) = (Traced::default(), 0);
    for start in lines.iter().map(|&line| tree.lines[line as usize].content.start as usize) {
        kept.push_from(text, &text[done..start]);
        kept.push_ours("// ");
        done = start;
    }
    (!lines.is_empty()).then(|| {
        kept.push_from(text, &text[done..]);
        kept
    })
}
