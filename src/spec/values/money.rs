use super::{Form, Result, ValueError, effort_unit, figure, parse};
use crate::language::shape::{Parts, Rule};
use crate::language::{Language, is_value, strip_value};
use crate::text::words;

#[derive(Clone, Debug, PartialEq)]
pub struct Money {
    pub amount: f64,
    /// A code, or a sign that `language` has no code for. Empty when none was written.
    pub currency: String,
}

/// The currencies that each sign may stand for.
#[rustfmt::skip]
const SIGNS: &[(&[&str], &[&str])] = &[
    (&["$"], &[
        "USD", "AUD", "BBD", "BMD", "BND", "BSD", "BZD", "CAD", "FJD", "GYD", "HKD", "JMD", "KYD", "LRD", "NAD", "NZD",
        "SBD", "SGD", "SRD", "TTD", "TWD", "XCD", "ARS", "CLP", "COP", "CUP", "DOP", "MXN", "UYU",
    ]),
    (&["US$"], &["USD"]), (&["A$", "AU$"], &["AUD"]), (&["C$", "CA$"], &["CAD"]), (&["HK$"], &["HKD"]),
    (&["MX$"], &["MXN"]), (&["NT$"], &["TWD"]), (&["NZ$"], &["NZD"]), (&["R$"], &["BRL"]), (&["S$"], &["SGD"]),
    (&["¥", "￥"], &["CNY", "JPY"]), (&["元", "RMB"], &["CNY"]), (&["円"], &["JPY"]), (&["₹"], &["INR"]),
    (&["₩"], &["KRW"]), (&["₪"], &["ILS"]), (&["₺"], &["TRY"]), (&["₴"], &["UAH"]), (&["₽"], &["RUB"]),
    (&["ZŁ"], &["PLN"]), (&["KČ"], &["CZK"]),
];

impl Money {
    /// Whether both may be in one currency: `$` goes with `USD` or `CAD`, and no currency with any.
    pub fn goes_with(&self, other: &Self) -> bool {
        may_be_one(&self.currency, &other.currency)
    }
}

fn may_be_one(one: &str, other: &str) -> bool {
    let codes = |currency| {
        let sign = SIGNS.iter().find(|(signs, _)| signs.contains(&currency));
        sign.map_or_else(|| vec![currency], |(_, codes)| codes.to_vec())
    };
    one.is_empty() || other.is_empty() || codes(one).iter().any(|it| codes(other).contains(it))
}

/// `95 EUR`, `EUR 95`, `€95`, `$95 USD` or `95 €/h`.
pub fn money(text: &str, language: &Language) -> Result<Money> {
    let parts = parse(Rule::money, text, Form::Money)?;
    let is_hourly = parts.all(Rule::per).all(|word| is_value(word, "per"))
        && parts.all(Rule::unit).all(|unit| effort_unit(unit) == Some((1.0, "")));
    let written: Option<Vec<String>> = parts.all(Rule::currency).map(currency).collect();
    let currency = match written.as_deref().filter(|_| is_hourly) {
        Some([]) => String::new(),
        Some([only]) => only.clone(),
        Some([sign, code]) if may_be_one(sign, code) => code.clone(),
        _ => return Err(ValueError::Not(Form::Money)),
    };
    Ok(Money { amount: figure(&parts, language)?, currency })
}

/// `None` for a word that only looks like a currency: the `hrs` of `80 hrs`, the `k€` of `80 k€`.
fn currency(written: &str) -> Option<String> {
    let is_named = |name: &&str| strip_value(written, name) == Some("");
    if let Some(name) = ["EUR", "GBP", "USD", "$"].into_iter().find(is_named) {
        return Some(name.to_owned());
    }
    // In `元每天`, "yuan a day", no space sets the unit apart.
    let is_other_word = words::words(written)
        .any(|it| effort_unit(&written[it.start as usize..]).is_some())
        || ["thousands", "other units"].iter().any(|it| strip_value(written, it).is_some());
    Parts::of(Rule::currency_code, written).filter(|_| !is_other_word)?;
    Some(written.to_uppercase())
}
