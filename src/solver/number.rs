//! Exact rationals: word-sized while they fit, and of any size after that.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_rational::{BigRational, Rational64};
use num_traits::{One, Signed, ToPrimitive};

/// With both parts below 2³¹, the cross products of one operation cannot overflow an `i64`.
const SMALL: u64 = 1 << 31;

/// An exact rational. Each value has one representation, so equality and hashing are structural.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Number(Repr);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Repr {
    Small(Rational64),
    Big(Arc<BigRational>),
}

/// The `Hash` of `num_rational` does slow divisions, so that 2/4 hashes as 1/2 does. A `Repr` is always in lowest
/// terms, so it is enough to hash its numerator and denominator.
impl Hash for Repr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Small(x) => (x.numer(), x.denom()).hash(state),
            Self::Big(x) => (x.numer(), x.denom()).hash(state),
        }
    }
}

impl Number {
    pub(crate) const ZERO: Self = Self(Repr::Small(Rational64::new_raw(0, 1)));
    pub(crate) const ONE: Self = Self(Repr::Small(Rational64::new_raw(1, 1)));

    /// `numerator / denominator`, for a positive denominator.
    pub(crate) fn ratio(numerator: i64, denominator: i64) -> Self {
        // Denominators are usually small, so Euclid's algorithm takes few divisions.
        let mut common = denominator;
        let mut remainder = numerator.rem_euclid(denominator);
        while remainder != 0 {
            (common, remainder) = (remainder, common % remainder);
        }
        Rational64::new_raw(numerator / common, denominator / common).into()
    }

    /// `numerator / 2^exponent`, reduced by a shift and not by a greatest common divisor.
    pub(super) fn dyadic(numerator: i64, exponent: u32) -> Self {
        let common = numerator.trailing_zeros().min(exponent);
        Rational64::new_raw(numerator >> common, 1 << (exponent - common)).into()
    }

    fn big(&self) -> Cow<'_, BigRational> {
        match &self.0 {
            Repr::Small(x) => Cow::Owned(widen(*x)),
            Repr::Big(x) => Cow::Borrowed(x),
        }
    }

    pub(crate) fn numerator(&self) -> BigInt {
        self.big().numer().clone()
    }

    pub(crate) fn denominator(&self) -> BigInt {
        self.big().denom().clone()
    }

    pub(crate) fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    pub(crate) fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(x) => x.is_negative(),
            Repr::Big(x) => x.is_negative(),
        }
    }

    pub(crate) fn is_positive(&self) -> bool {
        !self.is_zero() && !self.is_negative()
    }

    pub(crate) fn is_integer(&self) -> bool {
        self.dyadic_exponent() == Some(0)
    }

    /// The n for which the denominator is 2ⁿ. Only such numbers are short games.
    pub(crate) fn dyadic_exponent(&self) -> Option<u64> {
        // A power of two has a single 1 among its bits.
        match &self.0 {
            Repr::Small(x) if x.denom().count_ones() == 1 => Some(x.denom().trailing_zeros().into()),
            Repr::Big(x) if x.denom().magnitude().count_ones() == 1 => x.denom().trailing_zeros(),
            _ => None,
        }
    }

    /// The length of the longer of the numerator and the denominator.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(x) => u64::from(x.numer().abs().max(*x.denom()).ilog2() + 1),
            Repr::Big(x) => x.numer().bits().max(x.denom().bits()),
        }
    }

    /// The steps that one operation on this number is worth. Reducing a fraction is quadratic.
    pub(crate) fn cost(&self) -> u64 {
        match &self.0 {
            Repr::Small(_) => 8,
            Repr::Big(_) => {
                // The five extra words stand for the cost of allocating.
                let words = self.bits() / 64 + 5;
                8 * words * words
            }
        }
    }

    pub(crate) fn to_i64(&self) -> Option<i64> {
        match &self.0 {
            Repr::Small(x) if x.is_integer() => Some(*x.numer()),
            Repr::Big(x) if x.is_integer() => x.numer().to_i64(),
            _ => None,
        }
    }

    /// The numerator and the denominator, if both are below 2³¹.
    pub(crate) fn as_small_ratio(&self) -> Option<(i64, i64)> {
        if let Repr::Small(x) = &self.0 { Some((*x.numer(), *x.denom())) } else { None }
    }

    /// The nearest float, for placing a mark on the page and for nothing else.
    pub(crate) fn to_pixels(&self) -> f64 {
        match &self.0 {
            Repr::Small(x) => *x.numer() as f64 / *x.denom() as f64,
            Repr::Big(x) => x.to_f64().unwrap_or_default(),
        }
    }

    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub(crate) fn floor(&self) -> Self {
        match &self.0 {
            Repr::Small(x) => x.numer().div_euclid(*x.denom()).into(),
            Repr::Big(x) => x.floor().into(),
        }
    }

    pub(crate) fn ceiling(&self) -> Self {
        -&(-self).floor()
    }

    pub(crate) fn half(&self) -> Self {
        self * &Self::ratio(1, 2)
    }

    /// `None` when the divisor is zero.
    pub(crate) fn checked_div(&self, divisor: &Self) -> Option<Self> {
        if divisor.is_zero() {
            return None;
        }
        Some(match (&self.0, &divisor.0) {
            (Repr::Small(a), Repr::Small(b)) => {
                // The divisor's sign goes to the numerator, since the denominator must be positive.
                Self::ratio(a.numer() * b.denom() * b.numer().signum(), a.denom() * b.numer().abs())
            }
            _ => (&*self.big() / &*divisor.big()).into(),
        })
    }

    pub(crate) fn pow(&self, exponent: u32) -> Self {
        let base = self.big();
        BigRational::new_raw(base.numer().pow(exponent), base.denom().pow(exponent)).into()
    }

    /// 2⁻ⁿ.
    pub(crate) fn half_to_the(exponent: u64) -> Self {
        // Up to here the denominator fits an `i64`.
        if exponent < 62 {
            Self::dyadic(1, exponent as u32)
        } else {
            BigRational::new_raw(BigInt::one(), BigInt::one() << exponent).into()
        }
    }
}

fn widen(x: Rational64) -> BigRational {
    BigRational::new_raw((*x.numer()).into(), (*x.denom()).into())
}

fn is_small(part: i64) -> bool {
    part.unsigned_abs() < SMALL
}

impl From<Rational64> for Number {
    #[inline]
    fn from(x: Rational64) -> Self {
        if is_small(*x.numer()) && is_small(*x.denom()) {
            Self(Repr::Small(x))
        } else {
            Self(Repr::Big(Arc::new(widen(x))))
        }
    }
}

impl From<BigRational> for Number {
    fn from(x: BigRational) -> Self {
        match (x.numer().to_i64(), x.denom().to_i64()) {
            (Some(numerator), Some(denominator)) => Rational64::new_raw(numerator, denominator).into(),
            _ => Self(Repr::Big(Arc::new(x))),
        }
    }
}

impl From<i64> for Number {
    fn from(n: i64) -> Self {
        Rational64::from_integer(n).into()
    }
}

impl From<usize> for Number {
    fn from(n: usize) -> Self {
        i64::try_from(n).map_or_else(|_| BigInt::from(n).into(), Self::from)
    }
}

impl From<BigInt> for Number {
    fn from(n: BigInt) -> Self {
        BigRational::from_integer(n).into()
    }
}

/// `$numerator` gives the result's numerator over the product of the two denominators.
macro_rules! operator {
    ($trait:ident, $method:ident, $numerator:expr) => {
        impl $trait for &Number {
            type Output = Number;

            fn $method(self, other: &Number) -> Number {
                if let (Repr::Small(a), Repr::Small(b)) = (&self.0, &other.0) {
                    // Reducing is most of the cost, and over a power of two it is only a shift.
                    let denominator = a.denom() * b.denom();
                    if denominator.count_ones() == 1 {
                        return Number::dyadic($numerator(a, b), denominator.trailing_zeros());
                    }
                    return Number::ratio($numerator(a, b), denominator);
                }
                let (a, b) = (self.big(), other.big());
                if a.is_integer() && b.is_integer() {
                    return a.numer().$method(b.numer()).into();
                }
                (&*a).$method(&*b).into()
            }
        }
    };
}

operator!(Add, add, |a: &Rational64, b: &Rational64| a.numer() * b.denom() + b.numer() * a.denom());
operator!(Sub, sub, |a: &Rational64, b: &Rational64| a.numer() * b.denom() - b.numer() * a.denom());
operator!(Mul, mul, |a: &Rational64, b: &Rational64| a.numer() * b.numer());

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        match &self.0 {
            Repr::Small(x) => Number(Repr::Small(-x)),
            Repr::Big(x) => Number(Repr::Big(Arc::new(-&**x))),
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => (a.numer() * b.denom()).cmp(&(b.numer() * a.denom())),
            _ => {
                let (a, b) = (self.big(), other.big());
                (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
            }
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(x) => {
                f.write_str(itoa::Buffer::new().format(*x.numer()))?;
                if !x.is_integer() {
                    f.write_str("/")?;
                    f.write_str(itoa::Buffer::new().format(*x.denom()))?;
                }
                Ok(())
            }
            Repr::Big(x) => x.fmt(f),
        }
    }
}
