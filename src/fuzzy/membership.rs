use std::f64::consts::LN_2;

/// How far a value belongs to a term such as "high", from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Membership {
    /// Left foot, peak and right foot.
    Triangle(f64, f64, f64),
    /// Left foot, the plateau's two ends and right foot. An infinite end makes a shoulder.
    Trapezoid(f64, f64, f64, f64),
    Gaussian {
        centre: f64,
        sigma: f64,
    },
    /// `1 / (1 + (((x - centre) / width)^2)^slope)`
    Bell {
        centre: f64,
        width: f64,
        slope: f64,
    },
    /// One sigmoid rising through `left` times another falling through `right`.
    SigmoidProduct {
        left: f64,
        right: f64,
        slope: f64,
    },
}

impl Membership {
    pub fn degree(&self, x: f64) -> f64 {
        match *self {
            Self::Triangle(a, b, c) => trapezoid(x, a, b, b, c),
            Self::Trapezoid(a, b, c, d) => trapezoid(x, a, b, c, d),
            Self::Gaussian { centre, sigma } => (-0.5 * ((x - centre) / sigma).powi(2)).exp(),
            Self::Bell { centre, width, slope } => {
                1.0 / (1.0 + ((x - centre) / width).powi(2).powf(slope))
            }
            Self::SigmoidProduct { left, right, slope } => {
                1.0 / ((1.0 + (slope * (left - x)).exp()) * (1.0 + (slope * (x - right)).exp()))
            }
        }
    }
}

fn trapezoid(x: f64, a: f64, b: f64, c: f64, d: f64) -> f64 {
    if (b..=c).contains(&x) {
        1.0
    } else if a < x && x < b {
        (x - a) / (b - a)
    } else if c < x && x < d {
        (d - x) / (d - c)
    } else {
        0.0
    }
}

/// A family of membership functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Triangle,
    Trapezoid,
    Gaussian,
    Bell,
    SigmoidProduct,
}

impl Shape {
    /// A term that crosses a neighbour `spacing` away at a degree of one half.
    pub fn term(self, centre: f64, spacing: f64) -> Membership {
        let at = |share: f64| centre + share * spacing;
        match self {
            Self::Triangle => Membership::Triangle(at(-1.0), centre, at(1.0)),
            Self::Trapezoid => Membership::Trapezoid(at(-0.8), at(-0.2), at(0.2), at(0.8)),
            Self::Gaussian => Membership::Gaussian { centre, sigma: spacing / (8.0 * LN_2).sqrt() },
            Self::Bell => Membership::Bell { centre, width: spacing / 2.0, slope: 2.0 },
            Self::SigmoidProduct => {
                Membership::SigmoidProduct { left: at(-0.5), right: at(0.5), slope: 10.0 / spacing }
            }
        }
    }

    /// `count` evenly spaced terms, the first peaking at `low` and the last at `high`.
    pub fn partition(self, low: f64, high: f64, count: usize) -> Vec<Membership> {
        let spacing = if count > 1 && high > low { (high - low) / (count - 1) as f64 } else { 1.0 };
        (0..count).map(|term| self.term(low + term as f64 * spacing, spacing)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_of_every_shape_cross_at_one_half() {
        use Shape::*;
        for shape in [Triangle, Trapezoid, Gaussian, Bell, SigmoidProduct] {
            let terms = shape.partition(0.0, 8.0, 3);
            assert!(terms[1].degree(4.0) > 0.98, "{shape:?}");
            assert!(terms[0].degree(8.0) < 0.01, "{shape:?}");
            for term in &terms[1..] {
                assert!((term.degree(6.0) - 0.5).abs() < 1e-4, "{shape:?}");
            }
        }
    }

    #[test]
    fn shoulders_and_upright_sides_are_defined_everywhere() {
        let shoulder = Membership::Trapezoid(1.0, 3.0, f64::INFINITY, f64::INFINITY);
        assert_eq!([0.0, 2.0, 1e300].map(|x| shoulder.degree(x)), [0.0, 0.5, 1.0]);
        let upright = Membership::Triangle(2.0, 2.0, 4.0);
        assert_eq!([1.9, 2.0, 3.0].map(|x| upright.degree(x)), [0.0, 1.0, 0.5]);
    }
}
