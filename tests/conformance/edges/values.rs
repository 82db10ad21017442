//! Types, and the values of each at which arithmetic tends to go wrong.

/// An integer or a float, or a vector of them.
#[derive(Clone, Copy)]
pub struct Type {
    pub bits: u32,
    pub float: Option<Float>,
    pub lanes: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Float {
    name: &'static str,
    exponent_bits: u32,
    fraction_bits: u32,
    /// x86's format stores the leading one of the significand.
    stores_one: bool,
}

const FLOATS: [Float; 5] = [
    Float { name: "half", exponent_bits: 5, fraction_bits: 10, stores_one: false },
    Float { name: "float", exponent_bits: 8, fraction_bits: 23, stores_one: false },
    Float { name: "double", exponent_bits: 11, fraction_bits: 52, stores_one: false },
    Float { name: "x86_fp80", exponent_bits: 15, fraction_bits: 63, stores_one: true },
    Float { name: "fp128", exponent_bits: 15, fraction_bits: 112, stores_one: false },
];

pub fn ones(bits: u32) -> u128 {
    u128::MAX.checked_shr(128 - bits).unwrap_or(0)
}

impl Type {
    /// From its spelling in assembly.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some((lanes, element)) =
            text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')?.split_once(" x "))
        {
            return Some(Self { lanes: Some(lanes.parse().ok()?), ..Self::parse(element)? });
        }
        let float = FLOATS.into_iter().find(|float| float.name == text);
        let bits = float.map(|float| float.sign_position() + 1).or_else(|| text.strip_prefix('i')?.parse().ok())?;
        Some(Self { bits, float, lanes: None })
    }

    #[track_caller]
    pub fn of(text: &str) -> Self {
        Self::parse(text).unwrap_or_else(|| panic!("{text} is not a type"))
    }

    pub fn slots(self) -> usize {
        self.lanes.unwrap_or(1)
    }

    pub fn element(self) -> String {
        self.float.map_or_else(|| format!("i{}", self.bits), |float| float.name.into())
    }

    /// The spelling of a type of the same shape with another element.
    pub fn with(self, element: &str) -> String {
        self.lanes.map_or_else(|| element.into(), |lanes| format!("<{lanes} x {element}>"))
    }

    pub fn signed(self, value: u128) -> i128 {
        (value << (128 - self.bits)) as i128 >> (128 - self.bits)
    }

    pub fn is_nan(self, value: u128) -> bool {
        self.float.is_some_and(|float| self.magnitude(value) > float.infinity())
    }

    pub fn is_signalling(self, value: u128) -> bool {
        self.is_nan(value) && self.float.is_some_and(|float| value >> (float.fraction_bits - 1) & 1 == 0)
    }

    /// Whether a float is a number whose magnitude is less than 2 to a power.
    pub fn is_below(self, value: u128, power: i32) -> bool {
        self.float.is_some_and(|float| self.magnitude(value) < float.number(power, 0))
    }

    pub fn magnitude(self, value: u128) -> u128 {
        value & ones(self.bits - 1)
    }

    pub fn edges(self) -> Vec<u128> {
        let sign = 1 << (self.bits - 1);
        let mut values: Vec<u128> = match self.float {
            Some(float) => float.magnitudes().into_iter().flat_map(|magnitude| [magnitude, magnitude | sign]).collect(),
            None => {
                let (width, root) = (u128::from(self.bits), 1 << (self.bits / 2));
                let patterns = [u128::MAX / 3, 0x0123_4567_89ab_cdef_1e2d_3c4b_5a69_78c7];
                let positive =
                    [0, 1, 2, 3, width - 1, width, width + 1, 2 * width, root - 1, root, sign / 2, sign - 1, sign];
                let both = positive.into_iter().chain(patterns).flat_map(|value| [value, value.wrapping_neg()]);
                both.map(|value| value & ones(self.bits)).collect()
            }
        };
        values.sort_unstable();
        values.dedup();
        values
    }
}

impl Float {
    fn sign_position(self) -> u32 {
        self.exponent_bits + self.fraction_bits + u32::from(self.stores_one)
    }

    pub fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    pub fn precision(self) -> i32 {
        self.fraction_bits as i32 + 1
    }

    /// A normal number, or infinity if the power is too large.
    fn number(self, power: i32, fraction: u128) -> u128 {
        let exponent = (power.min(self.bias() + 1) + self.bias()) as u128;
        let fraction = if power > self.bias() { 0 } else { fraction };
        let one = u32::from(self.stores_one);
        (exponent << one | u128::from(one)) << self.fraction_bits | fraction
    }

    fn infinity(self) -> u128 {
        self.number(i32::MAX, 0)
    }

    fn magnitudes(self) -> Vec<u128> {
        let (full, half) = (ones(self.fraction_bits), 1 << (self.fraction_bits - 1));
        let subnormal = [0, 1, 3, half + 1, full];
        let extreme = [(1 - self.bias(), 0), (1 - self.bias(), 1), (self.bias(), full)];
        // Just under a half, ties that round each way, and the last numbers with a fraction.
        let rounded = [(-2, full), (-1, 0), (0, 0), (0, 1), (0, half), (1, half / 2), (self.precision() - 2, 1)];
        let integer_limits = [7, 8, 31, 32, 63, 64, 127].into_iter().flat_map(|power| [(power - 1, full), (power, 0)]);
        let normal = extreme.into_iter().chain(rounded).chain(integer_limits);
        let special = [0, 1, half, full].map(|payload| self.infinity() | payload);
        normal.map(|(power, fraction)| self.number(power, fraction)).chain(subnormal).chain(special).collect()
    }
}
