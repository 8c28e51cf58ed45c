use crate::text::words;

/// Why a value cannot be read. Shown, it says what to write instead.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ValueError {
    /// It does not have the form that its field takes.
    #[error("write {}", example(*.0))]
    Not(Form),
    #[error("write one of `{}`", .0.join("`, `"))]
    NotOneOf(Vec<&'static str>),
    #[error("it cannot be negative")]
    Negative,
    #[error("write a number above 0")]
    Zero,
    #[error("that number is too small")]
    TooSmall,
    #[error("that number is too large")]
    TooLarge,
    #[error(
        "`{written}` could be a decimal or thousands; here `{thousands_mark}` marks thousands, so \
         write `{}` or fewer decimals",
        words::key(.written)
    )]
    DecimalOrThousands { written: String, thousands_mark: char },
    #[error("write one figure, not a range")]
    UnwantedRange,
    #[error("a range runs from a low figure above 0 to a higher one")]
    BadRange,
    #[error("write both ends of a range in one unit")]
    MixedUnits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Number,
    Count,
    Effort,
    Percentage,
    Money,
    Budget,
    Rate,
    Size,
    Team,
}

fn example(form: Form) -> &'static str {
    match form {
        Form::Number => "only a number, such as `12` or `1.5`",
        Form::Count => "a whole number, such as `4`",
        Form::Effort => "a number and its unit: `40 h`, `5 days` or `2 months`",
        Form::Percentage => "a percentage from `0%` to `100%`",
        Form::Money => "an amount and its currency, such as `95 EUR`",
        Form::Budget => "hours such as `900 h`, or money such as `80000 EUR`",
        Form::Rate => "hours and a size unit, such as `20 h per UCP` or `3-6 h per USP`",
        Form::Size => "`simple`, `average`, `complex`, or points such as `14 USP` or `10 UCP`",
        Form::Team => "one number of people, such as `4`",
    }
}
