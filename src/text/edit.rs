use super::Span;

/// Replaces the text under a span. An empty span inserts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn shifted(self, by: u32) -> Self {
        Self { span: self.span.shifted(by), ..self }
    }
}

/// Applies edits that all refer to `text`. One that overlaps an earlier one is skipped.
pub fn apply_edits(text: &str, edits: &[Edit]) -> String {
    let mut ordered: Vec<&Edit> = edits.iter().collect();
    ordered.sort_by_key(|edit| edit.span);
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in ordered {
        let range = edit.span.range();
        if range.start >= copied {
            result.push_str(&text[copied..range.start]);
            result.push_str(&edit.text);
            copied = range.end;
        }
    }
    result + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_apply_in_any_order_and_overlaps_are_skipped() {
        let edits = [
            Edit::new(Span::new(4, 7), "2"),
            Edit::new(Span::new(0, 3), "1"),
            Edit::new(Span::new(5, 6), "lost"),
        ];
        assert_eq!(apply_edits("one two three", &edits), "1 2 three");
    }
}
