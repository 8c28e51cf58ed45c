use super::*;
use crate::language::ENGLISH;

#[test]
fn both_decimal_marks_work_and_thousands_follow_the_language() {
    for (text, value) in [
        ("1.5", 1.5),
        ("1,5", 1.5),
        ("1,200", 1200.0),
        ("1 200", 1200.0),
        ("1'200.50", 1200.5),
        ("1,200.125", 1200.125),
        ("0.125", 0.125),
        (".5", 0.5),
        ("1,200,000", 1.2e6),
    ] {
        assert_eq!(number(text, ENGLISH), Ok(value), "{text}");
    }
    assert_eq!(number("1.200", Language::named("de").unwrap()), Ok(1200.0));
    assert!(matches!(number("1.200", ENGLISH), Err(ValueError::DecimalOrThousands { .. })));
    for text in
        ["-1", "inf", "1e999", "1.2.3", "1,200,5", "", "9999999999999999", "0.00000000000001"]
    {
        assert!(number(text, ENGLISH).is_err(), "{text}");
    }
}

#[test]
fn efforts_come_in_hours_days_and_months() {
    for (text, low, high) in [
        ("42h", 42.0, 42.0),
        ("2 Days", 16.0, 16.0),
        ("1 person-month", 152.0, 152.0),
        ("30–80 h", 30.0, 80.0),
        ("30 h to 80 h", 30.0, 80.0),
        ("30 Std. bis 80 Std.", 30.0, 80.0),
        ("2 à 3 jours-homme", 16.0, 24.0),
        ("5 horas hombre", 5.0, 5.0),
        ("30至80小时", 30.0, 80.0),
    ] {
        assert_eq!(efforts(text, ENGLISH), Ok(Interval { low, high }), "{text}");
    }
    for text in ["42", "80-30 h", "2 days - 80 h", "3 weeks", "10% - 20 h", "2 or 3 h", "1 h 30 h"]
    {
        assert!(efforts(text, ENGLISH).is_err(), "{text}");
    }
}

#[test]
fn a_rate_is_hours_for_one_point() {
    let expected = Rate { hours: Interval { low: 16.0, high: 16.0 }, per: Measure::Ucp };
    for text in ["16 h/UCP", "16 hours for each adjusted ucp", "2 Tage pro UCP", "16小时每UCP"] {
        assert_eq!(rate(text, ENGLISH), Ok(expected), "{text}");
    }
    for text in ["16 h", "16 h per hundred UCP", "16 h/unadjusted UCP", "16 h per 2 UCP", "0 h/UCP"]
    {
        assert!(rate(text, ENGLISH).is_err(), "{text}");
    }
}

#[test]
fn a_currency_may_stand_on_either_side() {
    for text in ["95 EUR", "eur 95", "€95", "95 €/h", "95 euros an hour", "95 € pro Stunde"] {
        let expected = Money { amount: 95.0, currency: "EUR".into() };
        assert_eq!(money(text, ENGLISH), Ok(expected), "{text}");
    }
    for text in ["80k EUR", "80 k€", "80万元", "2 Mio", "3 weeks", "3 wks", "95 €/day", "$95 EUR"]
    {
        assert!(money(text, ENGLISH).is_err(), "{text}");
    }
}

#[test]
fn a_sign_goes_with_each_currency_that_uses_it() {
    let agree =
        |one, other| money(one, ENGLISH).unwrap().goes_with(&money(other, ENGLISH).unwrap());
    for (one, other) in [("$1", "1 USD"), ("1 CAD", "1 dollars"), ("US$1", "$1"), ("¥1", "1元")] {
        assert!(agree(one, other), "{one} {other}");
    }
    for (one, other) in [("$1", "1 EUR"), ("1 USD", "1 CAD"), ("US$1", "$1 AUD"), ("R$1", "1 USD")]
    {
        assert!(!agree(one, other), "{one} {other}");
    }
}

#[test]
fn a_reason_may_follow_a_rating_and_hides_no_figure() {
    for text in ["4", "4.", "4 (payments: PCI)", "4 - payments", "4 // payments"] {
        assert_eq!(rating(text, ENGLISH), Some(4.0), "{text}");
    }
    for text in ["6", "3 - 4", "4 of 10", "4 (payments) reuse: 3", "high"] {
        assert_eq!(rating(text, ENGLISH), None, "{text}");
    }
}

#[test]
fn a_team_is_one_figure() {
    assert_eq!(team("2.5 people (full time)", ENGLISH), Ok(2.5));
    assert!(["3 + 2 contractors", "2½", "50%", "0"].iter().all(|it| team(it, ENGLISH).is_err()));
}
