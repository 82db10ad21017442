//! The mangled names of OpenCL's built-in functions: a plain name, then parameter types as in the Itanium C++ ABI.

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Builtin {
    pub name: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// Its code, such as `f` or `Dh`.
    Scalar(String),
    /// An image, a sampler, an event, or a type of the program.
    Named(String),
    Vector(u32, Box<Self>),
    Pointer(Box<Self>),
    Qualified {
        address_space: u32,
        /// Some of `r`, `V` and `K`, in that order.
        qualifiers: String,
        inner: Box<Self>,
    },
}

impl Builtin {
    /// The name alone, whatever the parameters are.
    pub fn plain_name(symbol: &[u8]) -> Option<&str> {
        Parser { rest: str::from_utf8(symbol).ok()?.strip_prefix("_Z")?, earlier: Vec::new(), counts_handles: false }
            .name()
    }

    /// `None` for a name that is nested, has a template, or takes a type that OpenCL 1.2 does not have.
    pub fn parse(symbol: &[u8]) -> Option<Self> {
        let rest = str::from_utf8(symbol).ok()?.strip_prefix("_Z")?;
        // The clangs that put an image's access in its name also count OpenCL's own types for back references.
        let counts_handles =
            ["_ro", "_wo", "_rw"].iter().any(|access| rest.contains(access)) && rest.contains("ocl_image");
        let mut parser = Parser { rest, earlier: Vec::new(), counts_handles };
        let name = parser.name()?.into();
        let mut parameters = Vec::new();
        while !parser.rest.is_empty() {
            parameters.push(parser.parameter(0)?);
        }
        Some(Self { name, parameters })
    }

    /// As SPIR 1.2 has it. Khronos's compiler put `const` and `volatile` before the address space, and later ones after.
    pub fn symbol(&self, qualifiers_first: bool) -> String {
        let mut printer =
            Printer { text: format!("_Z{}{}", self.name.len(), self.name), earlier: Vec::new(), qualifiers_first };
        for parameter in &self.parameters {
            printer.parameter(parameter);
        }
        printer.text
    }
}

impl Parameter {
    /// The address space, the qualifiers and the type that a pointer points to.
    pub fn pointee(&self) -> Option<(u32, &str, &Self)> {
        let Self::Pointer(pointee) = self else { return None };
        Some(match &**pointee {
            Self::Qualified { address_space, qualifiers, inner } => (*address_space, qualifiers, inner),
            plain => (0, "", plain),
        })
    }

    pub fn pointer(address_space: u32, qualifiers: &str, pointee: &Self) -> Self {
        let inner = Box::new(pointee.clone());
        let is_plain = address_space == 0 && qualifiers.is_empty();
        Self::Pointer(if is_plain {
            inner
        } else {
            Box::new(Self::Qualified { address_space, qualifiers: qualifiers.into(), inner })
        })
    }

    fn is_handle(&self) -> bool {
        matches!(self, Self::Named(name) if name.starts_with("ocl_"))
    }

    fn depth(&self) -> u32 {
        match self {
            Self::Scalar(_) | Self::Named(_) => 0,
            Self::Vector(_, inner) | Self::Pointer(inner) | Self::Qualified { inner, .. } => 1 + inner.depth(),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    /// What `S_`, `S0_` and so on refer to.
    earlier: Vec<Parameter>,
    counts_handles: bool,
}

impl<'a> Parser<'a> {
    fn take(&mut self, count: usize) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at_checked(count)?;
        self.rest = rest;
        Some(taken)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn before_underscore(&mut self) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_once('_')?;
        self.rest = rest;
        Some(taken)
    }

    fn name(&mut self) -> Option<&'a str> {
        let length = self.take(self.rest.find(|own: char| !own.is_ascii_digit())?)?.parse().ok()?;
        self.take(length)
    }

    fn parameter(&mut self, depth: u32) -> Option<Parameter> {
        let first = self.rest.chars().next().filter(|_| depth < limits::MANGLED_TYPE_DEPTH)?;
        let parameter = match first {
            '0'..='9' => Parameter::Named(self.name()?.into()),
            'U' | 'r' | 'V' | 'K' => self.qualified(depth)?,
            _ if self.eat("P") => Parameter::Pointer(Box::new(self.parameter(depth + 1)?)),
            _ if self.eat("Dv") => {
                Parameter::Vector(self.before_underscore()?.parse().ok()?, Box::new(self.parameter(depth + 1)?))
            }
            _ if self.eat("S") => {
                let digits = self.before_underscore()?;
                let index =
                    if digits.is_empty() { 0 } else { usize::from_str_radix(digits, 36).ok()?.checked_add(1)? };
                return self
                    .earlier
                    .get(index)
                    .filter(|earlier| depth + earlier.depth() < limits::MANGLED_TYPE_DEPTH)
                    .cloned();
            }
            _ if self.eat("Dh") => return Some(Parameter::Scalar("Dh".into())),
            _ => {
                return self
                    .take(1)
                    .filter(|code| "vbcahstijlmxyfdz".contains(code))
                    .map(|code| Parameter::Scalar(code.into()));
            }
        };
        if self.counts_handles || !parameter.is_handle() {
            self.earlier.push(parameter.clone());
        }
        Some(parameter)
    }

    /// All the qualifiers of a type make one entry for back references.
    fn qualified(&mut self, depth: u32) -> Option<Parameter> {
        let mut address_space = 0;
        let mut qualifiers = String::new();
        loop {
            if self.eat("U") {
                address_space = self.name()?.strip_prefix("AS")?.parse().ok()?;
            } else if self.rest.starts_with(['r', 'V', 'K']) {
                qualifiers += self.take(1)?;
            } else {
                return Some(Parameter::Qualified {
                    address_space,
                    qualifiers,
                    inner: Box::new(self.parameter(depth + 1)?),
                });
            }
        }
    }
}

struct Printer<'a> {
    text: String,
    earlier: Vec<&'a Parameter>,
    qualifiers_first: bool,
}

impl<'a> Printer<'a> {
    fn parameter(&mut self, parameter: &'a Parameter) {
        if let Some(index) = self.earlier.iter().position(|&earlier| earlier == parameter) {
            self.text += &format!("S{}_", index.checked_sub(1).map(base_36).unwrap_or_default());
            return;
        }
        match parameter {
            Parameter::Scalar(code) => return self.text += code,
            Parameter::Named(name) => self.text += &format!("{}{name}", name.len()),
            Parameter::Vector(lanes, element) => {
                self.text += &format!("Dv{lanes}_");
                self.parameter(element);
            }
            Parameter::Pointer(pointee) => {
                self.text += "P";
                self.parameter(pointee);
            }
            Parameter::Qualified { address_space, qualifiers, inner } => {
                let name = format!("AS{address_space}");
                let named = if *address_space == 0 { String::new() } else { format!("U{}{name}", name.len()) };
                self.text += &if self.qualifiers_first {
                    format!("{qualifiers}{named}")
                } else {
                    format!("{named}{qualifiers}")
                };
                self.parameter(inner);
            }
        }
        if !parameter.is_handle() {
            self.earlier.push(parameter);
        }
    }
}

fn base_36(number: usize) -> String {
    let higher = if number < 36 { String::new() } else { base_36(number / 36) };
    higher.chars().chain(char::from_digit((number % 36) as u32, 36)).collect::<String>().to_uppercase()
}
