/// One part of a step's label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    Number(u32),
    /// The end of a range of steps: the 4 of `2-4a`.
    Through(u32),
    /// Up to four letters, in lower case.
    Letters([u8; 4]),
    /// The `*` of a branch that may leave from any step.
    Any,
}

/// A label such as `2a1`, compared by its parts, so that `2A.1` is the same one.
#[derive(Clone, Copy, Debug)]
pub struct StepLabel<'a>(pub &'a str);

impl<'a> StepLabel<'a> {
    pub fn segments(self) -> impl Iterator<Item = Segment> + Clone + 'a {
        let mut rest = self.0;
        let mut after_number = false;
        std::iter::from_fn(move || {
            let ranged = after_number && rest.starts_with(['-', '–']);
            rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphanumeric() && c != '*');
            let first = rest.chars().next()?;
            after_number = first.is_ascii_digit();
            let same_class =
                |c: char| if after_number { c.is_ascii_digit() } else { c.is_ascii_alphabetic() };
            let length =
                if first == '*' { 1 } else { rest.find(|c| !same_class(c)).unwrap_or(rest.len()) };
            let part;
            (part, rest) = rest.split_at(length);
            Some(match first {
                '*' => Segment::Any,
                '0'..='9' if ranged => Segment::Through(part.parse().unwrap_or(u32::MAX)),
                '0'..='9' => Segment::Number(part.parse().unwrap_or(u32::MAX)),
                _ => Segment::Letters(std::array::from_fn(|at| {
                    part.as_bytes().get(at).map_or(0, u8::to_ascii_lowercase)
                })),
            })
        })
    }

    /// The number of a label that is only a number.
    pub fn number(self) -> Option<u32> {
        self.0.parse().ok()
    }

    /// The last number of a label that ends in one: the 3 of `2a3`.
    pub fn position(self) -> Option<u32> {
        self.0[self.0.trim_end_matches(|c: char| c.is_ascii_digit()).len()..].parse().ok()
    }

    /// Equal for labels that are made alike, such as `2a` and `11-13c`.
    pub fn shape(self) -> u32 {
        self.segments().fold(0, |shape, part| match part {
            Segment::Number(_) | Segment::Any => shape.wrapping_mul(3).wrapping_add(1),
            Segment::Letters(_) => shape.wrapping_mul(3).wrapping_add(2),
            Segment::Through(_) => shape,
        })
    }

    /// What this label adds to `parent`, when it starts with all of it.
    pub fn after(self, parent: StepLabel) -> Option<impl Iterator<Item = Segment> + 'a + use<'a>> {
        let mut own = self.segments();
        (!parent.0.is_empty() && parent.segments().all(|part| own.next() == Some(part)))
            .then_some(own)
    }

    /// `2a`, `2-4a`, `*a`, `2a1b`: a letter after the step that the branch leaves from.
    pub fn leaves_a_step(self) -> bool {
        self.0.len() > 1
            && self.0.ends_with(|c: char| c.is_ascii_alphabetic())
            && self.0.contains(|c: char| c.is_ascii_digit() || c == '*')
    }

    /// `A1`, `E2`, `AF-3`: a branch's own name. In `2.0.E1` the use case's number comes first.
    pub fn is_named(self) -> bool {
        let has_step = !self.0.starts_with(char::is_alphabetic);
        let after_step = || self.0.as_bytes().windows(3).position(|it| it == b".0.");
        let Some(start) = (if has_step { after_step().map(|at| at + 3) } else { Some(0) }) else {
            return false;
        };
        let mut parts = Self(&self.0[start..]).segments();
        matches!(
            (parts.next(), parts.next(), parts.next()),
            (Some(Segment::Letters(_)), Some(Segment::Number(_)), None)
        )
    }

    pub fn is_of_branch(self) -> bool {
        self.leaves_a_step() || self.is_named()
    }

    /// `a`, or a Roman numeral.
    pub fn is_letter(self) -> bool {
        !self.0.is_empty() && self.0.bytes().all(|byte| byte.is_ascii_alphabetic())
    }

    /// The label without its last part: `2a` for `2a.1`, and `2-4` for `2-4a`.
    pub fn stem(self) -> &'a str {
        let ends_in_digit = self.0.ends_with(|c: char| c.is_ascii_digit());
        let in_last =
            |c: char| if ends_in_digit { c.is_ascii_digit() } else { c.is_ascii_alphabetic() };
        self.0.trim_end_matches(in_last).trim_end_matches(['.', '-', '(', ')', ' '])
    }
}

impl PartialEq for StepLabel<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.segments().eq(other.segments())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_compare_by_their_parts() {
        assert_eq!(StepLabel("2A.1"), StepLabel("2a1"));
        assert_ne!(StepLabel("2-4a"), StepLabel("2.4a"));
        let added: Vec<_> = StepLabel("2a12").after(StepLabel("2a")).unwrap().collect();
        assert_eq!(added, [Segment::Number(12)]);
        assert!(StepLabel("21").after(StepLabel("2")).is_none());
        assert_eq!([StepLabel("2a.1").stem(), StepLabel("2-4a").stem()], ["2a", "2-4"]);
    }
}
