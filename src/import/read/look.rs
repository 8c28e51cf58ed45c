//! How a run of text is shown, where that changes what it says.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub bold: bool,
    pub presence: Presence,
    pub script: Script,
    pub font: Font,
    /// In a link to a place in the same document.
    pub is_link: bool,
    /// As in HTML, where tabs and line ends are spaces, and only `&nbsp;` indents.
    pub is_flowing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    #[default]
    Shown,
    Struck,
    /// Also a tracked deletion, and the prompt in an empty form field.
    Hidden,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Script {
    #[default]
    Level,
    Raised,
    Lowered,
}

/// Two old fonts draw signs in the place of letters: Symbol's `³` is `≥`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Font {
    #[default]
    Letters,
    Symbol,
    Wingdings,
}

impl Look {
    /// The plain text that says the same.
    pub fn spell(self, text: &str) -> Cow<'_, str> {
        match (self.font, self.script) {
            (Font::Letters, Script::Level) => text.into(),
            _ => {
                let signs: String = text.chars().map(|it| self.font.sign(it)).collect();
                self.script.spell(&signs).into()
            }
        }
    }
}

impl Script {
    /// `10³`, `H₂O`, `2^(n+1)` and `x_max`, but `1st` and `Acme®`.
    pub fn spell(self, text: &str) -> String {
        const LEVEL: &str = "0123456789+-−()";
        let (mark, small) = match self {
            Self::Level => return text.to_owned(),
            Self::Raised => ('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾"),
            Self::Lowered => ('_', "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎"),
        };
        let core = text.trim();
        let shrink = |it| small.chars().nth(LEVEL.chars().position(|level| level == it)?);
        let is_ending = core.chars().all(char::is_alphabetic)
            && (core.len() > 1 || matches!(core, "e" | "o" | "a"));
        let spelt = match core.chars().map(shrink).collect::<Option<String>>() {
            Some(small) => small,
            None if self == Self::Raised && is_ending => core.to_owned(),
            None if !core.contains(char::is_alphanumeric) => core.to_owned(),
            None => format!("{mark}{}", grouped(core)),
        };
        text.replacen(core, &spelt, 1)
    }
}

/// In brackets, unless it is one word or number.
pub fn grouped(term: &str) -> String {
    let is_one = term.chars().all(|it| it.is_alphanumeric() || it == '.');
    if is_one { term.to_owned() } else { format!("({term})") }
}

impl Font {
    pub fn named(name: &str) -> Self {
        match name.trim_matches(['"', '\'', ' ']).to_ascii_lowercase().as_str() {
            "symbol" | "symbolmt" => Self::Symbol,
            name if name.starts_with("wingdings") => Self::Wingdings,
            _ => Self::Letters,
        }
    }

    /// Word stores a sign under its code in the font, or under that code plus `F000`.
    pub fn sign(self, stored: char) -> char {
        const SYMBOL_FROM_40: &str =
            "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
        const SYMBOL_FROM_A1: &str =
            "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";
        let code = match u32::from(stored) {
            code @ (0x21..=0xff | 0xf020..=0xf0ff) if code != 0xa0 => code as u8,
            _ => return stored,
        };
        let nth = |signs: &str, first: u8| signs.chars().nth(usize::from(code - first));
        match (self, code) {
            (Self::Letters, _) => stored,
            (Self::Symbol, b'"') => '∀',
            (Self::Symbol, b'$') => '∃',
            (Self::Symbol, ..0x40) | (_, b' ') => char::from(code),
            (Self::Symbol, ..0xa1) => nth(SYMBOL_FROM_40, 0x40).unwrap_or(stored),
            (Self::Symbol, _) => nth(SYMBOL_FROM_A1, 0xa1).unwrap_or(stored),
            (Self::Wingdings, 0xdf | 0xe7 | 0xef) => '←',
            (Self::Wingdings, 0xe0 | 0xe8 | 0xf0) => '→',
            (Self::Wingdings, 0xfb..=0xfe) => nth("✗✓☒☑", 0xfb).unwrap_or(stored),
            (Self::Wingdings, _) => '•',
        }
    }
}

/// A list's number in one of the formats that Word and CSS name. Any other is given in digits.
pub fn numeral(number: u32, format: &str) -> String {
    const ROMAN: [[&str; 10]; 3] = [
        ["", "c", "cc", "ccc", "cd", "d", "dc", "dcc", "dccc", "cm"],
        ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"],
        ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"],
    ];
    let (count, kind) = (number as usize, format.get("lower".len()..).unwrap_or(""));
    let small = match (kind, count) {
        ("Roman" | "-roman", 1..1000) => {
            [ROMAN[0][count / 100], ROMAN[1][count / 10 % 10], ROMAN[2][count % 10]].concat()
        }
        // After `z` come `aa` and `bb`.
        ("Letter" | "-alpha" | "-latin", 1..1000) => {
            char::from(b'a' + ((count - 1) % 26) as u8).to_string().repeat(count.div_ceil(26))
        }
        _ if matches!(format, "decimalZero" | "decimal-leading-zero") => format!("{number:02}"),
        _ => number.to_string(),
    };
    if format.starts_with("upper") { small.to_uppercase() } else { small }
}
