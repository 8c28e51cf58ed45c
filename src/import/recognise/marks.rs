//! Bullets and step labels that were typed as text.

use crate::import::recognise::old::{Kind, Line};
use crate::language::Language;
use crate::syntax::StepLabel;
use crate::text::words::{self, strip_phrase};

const BULLETS: &[char] = &[
    '-', '*', '+', '–', '—', '•', '◦', '▪', '●', '○', '■', '·', '§', '➢', '►', '\u{f0b7}',
    '\u{f0a7}',
];

/// Moves a line's typed marks out of its text, and parts steps that were run into one line.
pub fn read(mut line: Line, language: &Language, out: &mut Vec<Line>) {
    if line.is_aside() {
        return out.push(line);
    }
    if let Some(rest) = after_bullet(&line.text) {
        (line.text, line.bullet) = (rest.to_owned(), true);
    }
    // Word's numbering can hold words: "Step 3", "Use case 2".
    if line.label.contains(|c| c == ' ' || words::is_unspaced(c)) || line.label.starts_with("UC") {
        line.text = format!("{}: {}", std::mem::take(&mut line.label), line.text);
    }
    if let Some((label, rest)) = typed_label(&line.text, language) {
        // Markdown takes the "2." of "2. a. Wrong PIN" for a number of its own.
        let label = match line.number() {
            Some(number) if StepLabel(label).is_letter() => format!("{number}{label}"),
            Some(_) if StepLabel(label).number().is_some() => return run_in(line, out),
            _ => label.replace([' ', ','], "-").replace("--", "-"),
        };
        line.is_loose = line.text.strip_suffix(rest).is_some_and(|marks| marks.trim_end() == label);
        (line.text, line.label) = (rest.to_owned(), label);
    }
    run_in(line, out);
}

fn after_bullet(text: &str) -> Option<&str> {
    let rest =
        text.strip_prefix(BULLETS).or(text.strip_prefix("o\t")).or(text.strip_prefix("o "))?;
    let any_step = text.starts_with('*') && rest.chars().nth(1).is_some_and(|c| !c.is_alphabetic());
    let is_sign = text.starts_with(['-', '+']) && rest.starts_with(|c: char| c.is_ascii_digit());
    (!is_sign && (!any_step || rest.starts_with(' '))).then(|| words::trim(rest))
}

/// `1.`, `(1)`, `Step 1:`, `1 -`, `2a`, `2.a.1`, `2-4a.`, `*a.`, `[A1]`, `EX-2:`, `b)`, and the rest.
pub fn typed_label<'a>(text: &'a str, language: &Language) -> Option<(&'a str, &'a str)> {
    const LONGEST: usize = 14;
    let after_word = strip_phrase(text, language.step_words).or(strip_phrase(text, &["step"]));
    let text = after_word.unwrap_or(text);
    let bracketed = text.strip_prefix(['(', '[', '（', '【', '{']);
    let text = bracketed.unwrap_or(text);
    let end = label_length(text);
    let (label, after) = text.split_at(end);
    let closers = |c| {
        matches!(c, '.' | ')' | ']' | '}' | ':' | '、' | '．' | '）' | '】' | '：' | '>' | '步')
    };
    let rest = after.trim_start_matches(words::is_space).trim_start_matches(closers);
    let closed = rest.len() < after.trim_start_matches(words::is_space).len();
    let dashed = rest.trim_start().strip_prefix(['-', '–', '—']);
    let rest = words::trim(dashed.unwrap_or(rest));
    let has_digit = label.contains(|c: char| c.is_ascii_digit());
    let is_label = if label.is_empty() || label.len() > LONGEST || is_id(label, language) {
        false
    } else if !has_digit {
        let is_roman = label.len() <= 4 && label.chars().all(|c| matches!(c, 'i' | 'v'));
        let spaced = after
            .get(1..)
            .is_none_or(|after| !after.starts_with(|c: char| c.is_ascii_alphabetic()));
        (closed && spaced && (label.len() == 1 || is_roman))
            || label.starts_with('*') && label.len() <= 3
    } else {
        let is_prose = rest.starts_with(char::is_lowercase)
            && (after_word.is_some() || StepLabel(label).number().is_some())
            || matches!(label, "2D" | "3D")
            || !after.is_empty()
                && !after.starts_with(words::is_space)
                && !after.starts_with(words::is_unspaced);
        let long_number = label.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 3);
        let in_time =
            after.starts_with(':') && after[1..].starts_with(|c: char| c.is_ascii_digit());
        !long_number && !in_time && (closed || dashed.is_some() || !is_prose)
    };
    is_label.then_some((label, rest))
}

/// Digits, single letters and the dots between them, after up to four letters of a name.
fn label_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let run = |from: usize, test: fn(&u8) -> bool| {
        bytes[from..].iter().take_while(|byte| test(byte)).count()
    };
    let mut end = if text.starts_with('*') { 1 } else { run(0, u8::is_ascii_alphabetic) };
    let is_name = end <= 1
        || end <= 4 && !text[1..end].contains(char::is_lowercase)
        || matches!(&text[..end], "Alt" | "Ex" | "Ext" | "Exc");
    if !is_name {
        return if end <= 4 && !text[end..].starts_with(|c: char| c.is_ascii_digit()) {
            end
        } else {
            0
        };
    }
    loop {
        let joint = usize::from(end > 0 && matches!(bytes.get(end), Some(b'.' | b'-' | b',')));
        let (digits, letters) =
            (run(end + joint, u8::is_ascii_digit), run(end + joint, u8::is_ascii_alphabetic));
        let after_letter = text.get(end + joint + 1..).unwrap_or("");
        // The "A" of "1.A member pays" is a word.
        let is_word = letters == 1
            && (after_letter.starts_with(|c: char| {
                c.is_alphabetic() && !words::is_unspaced(c) || matches!(c, '\'' | '’')
            }) || joint == 1
                && bytes[end + joint].is_ascii_uppercase()
                && after_letter.trim_start().starts_with(char::is_lowercase));
        let follows_number = end > 0 && !bytes[end - 1].is_ascii_alphabetic();
        match (digits, letters) {
            (1.., _) => end += joint + digits,
            (_, 1) if !is_word && follows_number => end += joint + 1,
            _ => return end,
        }
    }
}

/// Whether a word opens with the letters of a use case's id.
pub fn is_id(word: &str, language: &Language) -> bool {
    let letters = word.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
    letters.eq_ignore_ascii_case("uc")
        || language.document.id_prefixes.iter().any(|it| it.eq_ignore_ascii_case(letters))
}

/// Parts "1. Pay. 2. Leave." at each number that is due.
fn run_in(mut line: Line, out: &mut Vec<Line>) {
    const MOST_STEPS: usize = 200;
    for _ in 0..MOST_STEPS {
        let is_lead_in = line.label.is_empty();
        let Some(due) =
            line.number().or(is_lead_in.then_some(0)).and_then(|number| number.checked_add(1))
        else {
            break;
        };
        let Some((before, after)) =
            split_at_number(&line.text, due).filter(|_| line.kind == Kind::Text)
        else {
            break;
        };
        if is_lead_in && split_at_number(after, 2).is_none() {
            break;
        }
        let next = Line {
            label: due.to_string(),
            text: after.to_owned(),
            indent: line.indent,
            side: line.side,
            ..Line::default()
        };
        line.text = before.to_owned();
        out.push(std::mem::replace(&mut line, next));
    }
    out.push(line);
}

fn split_at_number(text: &str, number: u32) -> Option<(&str, &str)> {
    let number = number.to_string();
    text.match_indices(&number).find_map(|(at, _)| {
        let (before, after) =
            (&text[..at], text[at + number.len()..].strip_prefix(['.', ')', '、'])?);
        let last = before.split_whitespace().next_back()?;
        let is_reference = crate::language::LANGUAGES
            .iter()
            .any(|it| strip_phrase(last, it.step_words) == Some(""))
            || matches!(last, "to" | "at" | "and" | "or" | "of" | "than");
        let apart = before.ends_with([' ', '\t', '。', '；'])
            && after.trim_start().starts_with(char::is_alphabetic);
        (apart && !is_reference).then(|| (before.trim_end(), after.trim_start()))
    })
}
