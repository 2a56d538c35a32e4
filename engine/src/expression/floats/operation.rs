//! What one step of a program does. All of it gives the same bits on every host.

/// Past this a decimal overflows.
pub(super) const LARGEST: f64 = 7.9e28;

/// A few of a float's last bits, as a fraction of it. Values this near are taken as equal, so that a listed value
/// such as 0.1 adds up, compares and rounds as it does in decimals.
const NOISE: f64 = 16.0 * f64::EPSILON;

/// Each has up to three operands: a, b and c. True is 1 and false is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    /// a × b + c, rounded twice.
    MultiplyAdd,
    Divide,
    Power,
    Least,
    Greatest,
    Less,
    AtMost,
    Equal,
    /// b if a is true, and otherwise c.
    Choose,
    /// a if it is from b to c, and otherwise no answer.
    Within,
    Abs,
    Floor,
    Sqrt,
    Exp,
    Log,
    /// 1 + q + q² + … to b terms, where q is 1 + a.
    Series,
    /// -ln(c + (1 - c) × exp(-a)), where b is 1 - c: what a lead of a ≥ 0 with chance b is surely worth.
    SureLead,
}

fn held(value: f64) -> f64 {
    if value.abs() <= LARGEST { value } else { f64::NAN }
}

fn sum(a: f64, b: f64) -> f64 {
    if (a + b).abs() < NOISE * a.abs() { 0.0 } else { a + b }
}

fn floor(value: f64) -> f64 {
    let below = libm::floor(value);
    if below < value && sum(value, -(below + 1.0)) == 0.0 { below + 1.0 } else { below }
}

fn unless_nan(a: f64, b: f64, value: f64) -> f64 {
    if a.is_nan() || b.is_nan() { f64::NAN } else { value }
}

fn truth(a: f64, b: f64, holds: bool) -> f64 {
    unless_nan(a, b, if holds { 1.0 } else { 0.0 })
}

/// Through logarithms, since the usual quotient loses its digits as `step` nears 0.
fn series(step: f64, terms: f64) -> f64 {
    if step == 0.0 || terms == 0.0 {
        return unless_nan(step, terms, terms);
    }
    held(libm::expm1(terms * libm::log1p(step)) / step)
}

/// Each form keeps the digits that the other loses.
fn sure_lead(lead: f64, chance: f64, other_chance: f64) -> f64 {
    match lead < 1.0 {
        _ if other_chance <= 0.0 => lead,
        true => -libm::log1p(chance * libm::expm1(-lead)),
        false => -libm::log(other_chance + chance * libm::exp(-lead)),
    }
}

/// A loop of its own for each operation, which the compiler can then do several at a time.
fn each(into: &mut [f64], [a, b, c]: [&[f64]; 3], operate: impl Fn(f64, f64, f64) -> f64) {
    let count = into.len();
    let (a, b, c) = (&a[..count], &b[..count], &c[..count]);
    for at in 0..count {
        into[at] = operate(a[at], b[at], c[at]);
    }
}

impl Operation {
    pub(super) fn run(self, into: &mut [f64], operands: [&[f64]; 3]) {
        match self {
            Self::Add => each(into, operands, |a, b, _| sum(a, b)),
            Self::Subtract => each(into, operands, |a, b, _| sum(a, -b)),
            Self::Multiply => each(into, operands, |a, b, _| a * b),
            Self::MultiplyAdd => each(into, operands, |a, b, c| sum(c, a * b)),
            Self::Divide => each(into, operands, |a, b, _| held(a / b)),
            Self::Power => each(into, operands, |a, b, _| unless_nan(a, b, held(libm::pow(a, b)))),
            Self::Least => each(into, operands, |a, b, _| unless_nan(a, b, if b < a { b } else { a })),
            Self::Greatest => each(into, operands, |a, b, _| unless_nan(a, b, if b > a { b } else { a })),
            Self::Less => each(into, operands, |a, b, _| truth(a, b, sum(a, -b) < 0.0)),
            Self::AtMost => each(into, operands, |a, b, _| truth(a, b, sum(a, -b) <= 0.0)),
            Self::Equal => each(into, operands, |a, b, _| truth(a, b, sum(a, -b) == 0.0)),
            Self::Choose => each(into, operands, |a, b, c| unless_nan(a, a, if a == 1.0 { b } else { c })),
            Self::Within => each(into, operands, |a, b, c| if b <= a && a <= c { a } else { f64::NAN }),
            Self::Abs => each(into, operands, |a, _, _| a.abs()),
            Self::Floor => each(into, operands, |a, _, _| floor(a)),
            Self::Sqrt => each(into, operands, |a, _, _| a.sqrt()),
            Self::Exp => each(into, operands, |a, _, _| held(libm::exp(a))),
            Self::Log => each(into, operands, |a, _, _| held(libm::log(a))),
            Self::Series => each(into, operands, |a, b, _| series(a, b)),
            Self::SureLead => each(into, operands, sure_lead),
        }
    }

    pub(super) fn operands(self) -> usize {
        match self {
            Self::Abs | Self::Floor | Self::Sqrt | Self::Exp | Self::Log => 1,
            Self::MultiplyAdd | Self::Choose | Self::Within | Self::SureLead => 3,
            _ => 2,
        }
    }

    /// In units of `limits::FLOAT_OPERATIONS`.
    pub(super) fn cost(self) -> u64 {
        match self {
            Self::MultiplyAdd => 2,
            Self::Exp | Self::Log => 15,
            Self::Power | Self::Series | Self::SureLead => 40,
            _ => 1,
        }
    }
}
