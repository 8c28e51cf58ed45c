//! The opening words of a line that may be a label, and the field that they name.

use super::grammar::Rule;
use super::lexer::{Bold, Lexed, Lexer};
use super::openings::parts;
use crate::language::{BlockKind, ENGLISH, Label};
use crate::text::{Span, words};

/// `Alternative flow 2 (rare): Wrong PIN` has a name, a tag, a remark and a value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caption {
    pub name: Span,
    pub tag: Span,
    pub remark: Span,
    pub mark: Mark,
    pub value: Span,
    /// `None` for a name that no table has.
    pub label: Option<Label>,
    /// Whether the name is one of the label's own spellings, and not only like one.
    pub is_exact: bool,
}

/// What stands between a caption and its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    Colon,
    Tab,
    Dash,
    /// The end of the bold text.
    Bold,
    /// The end of the line.
    End,
    /// Only a space or a stop.
    #[default]
    Gap,
}

impl Caption {
    /// The caption that the text under `span` opens with. Its label is not looked up.
    pub fn parse(source: &str, span: Span) -> Option<Self> {
        let mut caption = None;
        let mut start = span.start;
        for (rule, part) in parts(Rule::caption, source, span) {
            Self::add_part(&mut caption, rule, part);
            start = part.end;
        }
        let value = words::trim(Span { start, end: span.end }.of(source));
        caption.map(|caption| Self { value: Span::locate(value, source), ..caption })
    }

    pub(super) fn add_part(caption: &mut Option<Self>, rule: Rule, part: Span) {
        let absent = Span::at(part.end);
        let own = caption.get_or_insert(Self {
            name: part,
            tag: absent,
            remark: absent,
            ..Self::default()
        });
        match rule {
            Rule::tag => own.tag = part,
            Rule::remark => own.remark = part,
            Rule::colon => own.mark = Mark::Colon,
            Rule::tab => own.mark = Mark::Tab,
            Rule::spaced_dash => own.mark = Mark::Dash,
            Rule::bold_end => own.mark = Mark::Bold,
            Rule::end => own.mark = Mark::End,
            _ => {}
        }
    }

    /// The name with its tag and remark.
    pub fn whole(&self) -> Span {
        Span { start: self.name.start, end: self.tag.end.max(self.remark.end) }
    }

    /// With its label, if it has one. `None` where the words only open a sentence.
    pub(super) fn looked_up(self, line: &Lexed, lexer: &Lexer) -> Option<Self> {
        if let Some(numbered) = self.without_number_word(line, lexer) {
            return Some(numbered);
        }
        let is_sentence = lexer.slice(self.name).ends_with('.') && !line.is_title();
        let has_mark = match self.mark {
            Mark::Gap => !self.tag.is_empty() || line.bold == Bold::Start,
            Mark::End => !is_sentence,
            // One bold word that a sentence goes on from is only stressed.
            Mark::Bold => {
                !starts_small(lexer.slice(self.value)) || lexer.slice(self.name).contains(' ')
            }
            _ => true,
        };
        let known = has_mark.then(|| self.with_label(line, lexer)).flatten();
        // "Basic flow", a tab and "3" is a line of a table of contents.
        let is_page = |it: &Self| {
            it.mark == Mark::Tab
                && it.label.is_some_and(Label::is_core)
                && lexer.slice(it.value).parse::<u32>().is_ok()
        };
        known
            .or_else(|| self.run_together(line, lexer))
            .filter(|it| !is_page(it))
            .or(has_mark.then_some(self))
    }

    /// `Alternative flow no. 2` is `Alternative flow 2`.
    fn without_number_word(self, line: &Lexed, lexer: &Lexer) -> Option<Self> {
        let name = (!self.tag.is_empty()).then(|| lexer.slice(self.name))?;
        let (name, last) = name.rsplit_once(' ')?;
        let mut all =
            lexer.language.document.number_words.iter().chain(ENGLISH.document.number_words);
        all.find(|it| it.trim_end_matches('.').eq_ignore_ascii_case(last.trim_end_matches('.')))?;
        let own = Self { name: lexer.locate(name), ..self }.with_label(line, lexer);
        own.filter(|it| it.label.is_some_and(Label::holds_steps))
    }

    fn with_label(self, line: &Lexed, lexer: &Lexer) -> Option<Self> {
        let exact = |span| lexer.language.label(lexer.slice(span), lexer.kind);
        if let Some(label) =
            exact(self.whole()).filter(|_| self.mark != Mark::Gap || line.bold != Bold::No)
        {
            return Some(Self {
                label: Some(label),
                is_exact: true,
                tag: Span::at(self.name.end),
                remark: Span::at(self.whole().end),
                ..self
            });
        }
        if lexer.kind != BlockKind::UseCase
            || self.mark == Mark::Gap && starts_small(lexer.slice(self.value))
        {
            return None;
        }
        // "A2: System error" is a branch's title, however like a label it is.
        let is_branch = lexer.step_label(line).is_of_branch();
        let stands_out =
            !is_branch && (self.mark != Mark::End || line.is_title() || !self.remark.is_empty());
        let own = exact(self.name).filter(|_| self.whole() != self.name);
        let name = lexer.slice(self.name);
        let is_bare = !stands_out && !line.is_item() && is_short(name) && !starts_small(name);
        let label = own
            .or_else(|| lexer.language.loose_label(name, stands_out))
            .or_else(|| is_bare.then(|| lexer.language.bare_label(name))?)?;
        let may_be_several =
            label.holds_steps() || label.holds_conditions() || label.holds_actors();
        let fits = may_be_several
            || self.tag.is_empty() && (self.remark.is_empty() || label.holds_prose());
        fits.then_some(Self { label: Some(label), is_exact: own.is_some(), ..self })
    }

    /// A table that was flattened to text has nothing between a label and its value:
    /// `Exit conditions The order is stored`.
    fn run_together(self, line: &Lexed, lexer: &Lexer) -> Option<Self> {
        const MOST_WORDS: usize = 4;
        let text = lexer.slice(line.text);
        if lexer.kind != BlockKind::UseCase
            || line.is_item()
            || line.is_title()
            || starts_small(text)
        {
            return None;
        }
        let cuts = text.match_indices(' ').take(MOST_WORDS).map(|(at, _)| text.split_at(at));
        let labelled = cuts.filter_map(|(name, value)| {
            let value = words::trim(value);
            let is_apart = value.starts_with('•')
                || name.contains(' ')
                    && value.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
            let label = is_apart.then(|| lexer.language.label(name, lexer.kind))??;
            let (name, value) = (lexer.locate(name), lexer.locate(value));
            let absent = Span::at(name.end);
            let is_fit = label != Label::Note && !lexer.slice(name).contains([':', '.']);
            is_fit.then_some(Self {
                name,
                tag: absent,
                remark: absent,
                mark: Mark::Tab,
                value,
                label: Some(label),
                is_exact: true,
            })
        });
        labelled.last()
    }

    /// The label and the text of `Step 3: text`.
    pub(super) fn as_step(self, lexer: &Lexer) -> Option<(Span, Span)> {
        let number = lexer.slice(self.tag).trim_start_matches(['#', ' ']);
        let is_step_word = |words| words::strip_phrase(lexer.slice(self.name), words) == Some("");
        let is_step = number.starts_with(|c: char| c.is_ascii_digit())
            && [lexer.language.step_words, ENGLISH.step_words].into_iter().any(is_step_word);
        if !is_step {
            return None;
        }
        let words = &lexer.language.document;
        let text = lexer.slice(if self.remark.is_empty() {
            self.value
        } else {
            self.remark.to(self.value.or(self.remark))
        });
        let text = words::strip_phrase(text, words.step_counters)
            .map_or(text, |it| it.trim_start_matches([':', '：', '、', '，']));
        // "Step 3 fails" and "Step 2, at the latest" only speak of a step.
        let ends_in_space = lexer.source[self.tag.end as usize..].starts_with([' ', ',']);
        let is_prose = self.mark == Mark::Gap && ends_in_space && starts_small(text)
            || words::strip_phrase(text, words.other_counters).is_some();
        (!is_prose).then(|| (lexer.locate(number), lexer.locate(text)))
    }

    /// Whether it could be a label that no table has: a few words, and no punctuation.
    pub fn is_short(&self, source: &str) -> bool {
        is_short(self.name.of(source))
    }
}

/// Whether text is short and plain enough for a label or a title.
pub fn is_short(text: &str) -> bool {
    const MOST_WORDS: usize = 5;
    const MOST_IDEOGRAPHS: usize = 8;
    // Most text that is asked about is a sentence.
    !text.ends_with('.')
        && text.starts_with(char::is_alphabetic)
        && !text.contains(['.', ',', ';', '!', '?', '"', '“', '，', '。'])
        && text.split_whitespace().nth(MOST_WORDS).is_none()
        && text.chars().filter(|&c| words::is_unspaced(c)).nth(MOST_IDEOGRAPHS).is_none()
}

pub fn starts_small(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

#[test]
fn labels_are_found_however_they_are_set_off() {
    use Label::*;
    for (written, label, value) in [
        ("Pre-condition(s) : Open", Some(Preconditions), "Open"),
        ("Postconditions (success): Paid", Some(Postconditions), "Paid"),
        ("Actor\tClerk", Some(Actors), "Clerk"),
        ("Preconditions - Open: yes", Some(Preconditions), "Open: yes"),
        ("**Actor:** Clerk", Some(Actors), "Clerk"),
        ("**Actors** Clerk", Some(Actors), "Clerk"),
        ("## 4. Basic Flow of Events", Some(MainScenario), ""),
        ("Happy path:", Some(MainScenario), ""),
        ("Alternate flow A - Closed", Some(Extensions), "Closed"),
        ("Exit conditions The order is stored", Some(Postconditions), "The order is stored"),
        ("Alternative flow no. 2: Closed", Some(Extensions), "Closed"),
        ("Fail End Condition: Unpaid", Some(Postconditions), "Unpaid"),
        ("Size 2: large", None, "large"),
        ("**Actor** pays", None, ""),
        ("Errors.", None, ""),
    ] {
        let lexer = Lexer { source: written, kind: BlockKind::UseCase, language: ENGLISH };
        let line = lexer.line(Span::new(0, written.len()));
        let found = line.caption.map_or("", |caption| lexer.slice(caption.value));
        assert_eq!((line.label(), found), (label, value), "{written}");
    }
}
