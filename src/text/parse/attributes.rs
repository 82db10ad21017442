//! Attributes, their groups, and calling conventions.

use bstr::ByteSlice;
use smallvec::SmallVec;

use hashbrown::HashSet;

use super::lexer::{Spelled, Token, decimal, ensure_at, error_at};
use super::parser::Parser;
use crate::bitstream::fold_sign;
use crate::error::Result;
use crate::ir::*;
use crate::version::{self, Attr, Feature, Form, Keywords, keywords};

/// The sets of a list that is being read.
pub type Sets = SmallVec<[(Slot, SetId); 4]>;

impl Parser<'_, '_> {
    /// Zero, which is C's, if none is next.
    #[inline]
    pub fn convention(&mut self) -> Result<u16> {
        let start = self.input.offset;
        match self.input.word_or_empty() {
            b"cc" => {
                self.input.advance();
                self.input.unsigned()
            }
            [b'c', b'c', digits @ ..] if decimal(digits).is_some() => {
                self.input.take("a calling convention", |_| decimal(digits)?.try_into().ok())
            }
            b"riscv_vls_cc" => {
                self.require_form(start, Form::VectorLengthConventions)?;
                self.input.advance();
                let bits: u32 =
                    if self.input.is(b'(') { self.parenthesized(|this| this.input.unsigned())? } else { 128 };
                let number = version::convention_named(&format!("riscv_vls_cc_{bits}"));
                number.ok_or_else(|| error_at(start, format_args!("there is no convention for vectors of {bits} bits")))
            }
            _ => Ok(self.keyword(&keywords::CONVENTION)?.unwrap_or(0) as u16),
        }
    }

    /// Adds the attributes of a parameter or of the result, if any are next.
    #[inline]
    pub fn value_attributes(&mut self, slot: Slot, sets: &mut Sets) -> Result<()> {
        if !matches!(self.input.token, Token::Word(_) | Token::String(_)) {
            return Ok(());
        }
        let mut set = Vec::new();
        while let (start, Some(attribute)) = (self.input.offset, self.attribute()?) {
            if let Attribute::Known(kind, _) = attribute {
                ensure_at!(start, suits(kind).values, "`{}` is an attribute of functions only", kind.name());
            }
            set.push(attribute);
        }
        if !set.is_empty() {
            sets.push((slot, self.module().attributes.intern_set(without_repeats(set))));
        }
        Ok(())
    }

    /// Adds the attributes of a function, a call or a variable: groups, and others in any number.
    #[inline]
    pub fn function_attributes(&mut self, sets: &mut Sets) -> Result<()> {
        let (mut groups, mut set) = (SmallVec::<[SetId; 1]>::new(), Vec::new());
        loop {
            let start = self.input.offset;
            if let Token::Hash(digits @ [b'0'..=b'9', ..]) = self.input.token {
                self.require_feature(start, Feature::AttributeGroups)?;
                // LLVM takes a group that is not defined for an empty one.
                groups.extend(decimal(digits).and_then(|number| self.context.symbols.groups.get(&number).copied()));
                self.input.advance();
                continue;
            }
            match self.attribute()? {
                // Before LLVM 3.0, these three could be written here for the result.
                Some(attribute @ Attribute::Known(Attr::Zeroext | Attr::Signext | Attr::Inreg, _)) => {
                    self.require(start, Feature::IdentifiedStructs.releases().others(), "a result's attribute here")?;
                    sets.push((Slot::RESULT, self.module().attributes.intern_set(vec![attribute])));
                }
                Some(attribute) => set.push(self.of_function(start, attribute)?),
                None => break,
            }
        }
        let table = &self.module().attributes;
        match *groups {
            [] if set.is_empty() => {}
            [only] if set.is_empty() => sets.push((Slot::FUNCTION, only)),
            _ => {
                let mut seen = hashbrown::HashSet::new();
                groups.retain(|group| seen.insert(*group));
                let all = groups.iter().flat_map(|&group| table.set(group)).cloned().chain(set).collect();
                sets.push((Slot::FUNCTION, table.intern_set(without_repeats(all))));
            }
        }
        Ok(())
    }

    /// What follows `attributes`.
    pub fn attribute_group(&mut self) -> Result<(u64, Vec<Attribute>)> {
        self.require_feature(self.input.offset, Feature::AttributeGroups)?;
        self.input.advance();
        let number = self.input.take("the number of a group, such as #0", |token| match token {
            Token::Hash(digits) => decimal(digits),
            _ => None,
        })?;
        self.input.expect(b'=')?;
        self.input.expect(b'{')?;
        let mut set = Vec::new();
        while !self.input.eat(b'}') {
            let start = self.input.offset;
            let attribute = self.attribute()?.ok_or_else(|| self.input.expected("an attribute or `}`"))?;
            set.push(self.of_function(start, attribute)?);
        }
        Ok((number, set))
    }

    fn of_function(&mut self, start: usize, attribute: Attribute) -> Result<Attribute> {
        let feature = match &attribute {
            Attribute::Known(kind, _) => {
                ensure_at!(start, suits(*kind).functions, "`{}` is no attribute of functions", kind.name());
                let is_about_memory =
                    matches!(kind, Attr::Readnone | Attr::Readonly | Attr::Writeonly | Attr::Argmemonly)
                        || matches!(kind, Attr::Inaccessiblememonly | Attr::InaccessiblememOrArgmemonly);
                is_about_memory.then_some(Feature::MemoryAttributes)
            }
            Attribute::Text(key, _) => match key.as_slice() {
                b"no-frame-pointer-elim" | b"no-frame-pointer-elim-non-leaf" => Some(Feature::FramePointerElimination),
                b"null-pointer-is-valid" => Some(Feature::NullPointerString),
                _ => None,
            },
        };
        feature.map_or(Ok(()), |feature| self.prefer(feature.releases())).map(|()| attribute)
    }

    /// `parameter` gives the types that older releases leave out of `byval` and its kin.
    #[inline]
    pub fn attribute_list(&self, sets: Sets, parameter: impl Fn(usize) -> Option<TypeId>) -> Attributes {
        if sets.is_empty() {
            return Attributes::NONE;
        }
        let Header { attributes, types, .. } = self.module();
        let list = attributes.intern_list(sets.into_vec());
        match self.release.lacks(Feature::TypedInAlloca) && attributes.iter(list).any(|(_, own)| own.lacks_type()) {
            true => attributes.with_pointees(list, types, parameter),
            false => list,
        }
    }

    #[inline]
    fn attribute(&mut self) -> Result<Option<Attribute>> {
        let start = self.input.offset;
        if let Token::String(_) = self.input.token {
            self.require_feature(start, Feature::StringAttributes)?;
            let key = self.input.string()?;
            let value = if self.input.eat(b'=') { self.input.string()? } else { Default::default() };
            ensure_at!(start, !key.contains(&0) && !value.contains(&0), "a string attribute cannot hold a null byte");
            return Ok(Some(Attribute::Text(key.as_ref().into(), value.as_ref().into())));
        }
        let Some(kind) = Attr::named(self.input.word_or_empty()) else {
            return Ok(self.keyword(&keywords::FORMER_ATTRIBUTE_NAME)?.and_then(Attr::with_code).map(Attribute::flag));
        };
        self.require_since(start, kind.releases(), format_args!("`{}`", kind.name()))?;
        self.input.advance();
        Ok(Some(Attribute::Known(kind, self.payload(start, kind)?)))
    }

    fn payload(&mut self, start: usize, kind: Attr) -> Result<Payload> {
        const ASYNCHRONOUS: u64 = 2;
        let has_argument = self.input.is(b'(');
        let number = match kind {
            Attr::Byval | Attr::Sret | Attr::Inalloca if !has_argument => {
                // `byval` went without until `sret` had a type too.
                let change = if kind == Attr::Inalloca { Feature::TypedInAlloca } else { Feature::TypedStructReturn };
                self.require(start, change.releases().others(), format_args!("`{}` without a type", kind.name()))?;
                return Ok(Payload::Flag);
            }
            Attr::Byval | Attr::Sret | Attr::Inalloca | Attr::Byref | Attr::Preallocated | Attr::Elementtype => {
                return self.type_payload(start, kind);
            }
            Attr::Range | Attr::Initializes => return self.range_payload(kind),
            Attr::Align | Attr::Alignstack if has_argument => self.parenthesized(Self::alignment_bytes)?,
            Attr::Align | Attr::Alignstack => {
                self.input.eat(b'=');
                self.alignment_bytes()?
            }
            Attr::Uwtable if has_argument => {
                self.parenthesized(|this| this.expect_keyword(&keywords::UNWIND_TABLE_KIND))?
            }
            Attr::Uwtable if self.release.has(Feature::UnwindTableKinds) => ASYNCHRONOUS,
            Attr::DeadOnReturn if has_argument => {
                self.require_feature(start, Feature::SizedDeadOnReturn)?;
                self.parenthesized(|this| this.input.unsigned())?
            }
            Attr::DeadOnReturn if self.release.has(Feature::SizedDeadOnReturn) => u64::MAX,
            Attr::Dereferenceable | Attr::DereferenceableOrNull => self.parenthesized(|this| this.input.unsigned())?,
            Attr::Allocsize | Attr::VscaleRange => self.parenthesized(|this| {
                let first: u32 = this.input.unsigned()?;
                let absent = if kind == Attr::Allocsize { u32::MAX } else { first };
                let second = if this.input.eat(b',') { this.input.unsigned()? } else { absent };
                Ok(u64::from(first) << 32 | u64::from(second))
            })?,
            Attr::Allockind => self.parenthesized(Self::allocation_kinds)?,
            Attr::Nofpclass => self.parenthesized(Self::float_classes)?,
            Attr::Captures => self.captures()?,
            Attr::Memory => self.memory_effects()?,
            Attr::DenormalFpenv => self.denormal_modes()?,
            _ => return Ok(Payload::Flag),
        };
        Ok(Payload::Number(number))
    }

    fn type_payload(&mut self, start: usize, kind: Attr) -> Result<Payload> {
        kind.typed_by().map_or(Ok(()), |feature| self.require_feature(start, feature))?;
        let (ty, types) = (self.parenthesized(Self::ty)?, self.types());
        ensure_at!(start, types.can_be_pointee(ty), "`{}` cannot have the type {}", kind.name(), types.spell(ty));
        Ok(Payload::Type(ty))
    }

    fn range_payload(&mut self, kind: Attr) -> Result<Payload> {
        if kind == Attr::Initializes {
            let mut words = vec![0, 64];
            self.list(b"()", |this| this.parenthesized(|this| this.bounds(64, &mut words)))?;
            words[0] = words.len() as u64 / 2 - 1;
            return Ok(Payload::Ranges(words));
        }
        self.parenthesized(|this| {
            let (start, ty) = (this.input.offset, this.ty()?);
            let Type::Int(bits) = this.types()[ty] else { return Err(error_at(start, "expected an integer type")) };
            let mut words = vec![bits.into()];
            this.bounds(bits.into(), &mut words).map(|()| Payload::Range(words))
        })
    }

    /// Adds two bounds as a record has them: those wider than 64 bits after their two word counts.
    fn bounds(&mut self, bits: u64, words: &mut Vec<u64>) -> Result<()> {
        let low = self.integer_of_width(bits)?;
        self.input.expect(b',')?;
        let high = self.integer_of_width(bits)?;
        words.extend((bits > 64).then_some((high.len() << 32 | low.len()) as u64));
        let spare = 64u64.saturating_sub(bits);
        words.extend(low.iter().chain(&high).map(|word| fold_sign((word << spare) as i64 >> spare)));
        Ok(())
    }

    fn allocation_kinds(&mut self) -> Result<u64> {
        let (start, kinds) = (self.input.offset, self.input.string()?);
        kinds.split_str(",").try_fold(0, |bits, kind| match keywords::ALLOCATION_KIND.find(kind) {
            Some(keyword) => Ok(bits | keyword.number),
            None => Err(error_at(start, format_args!("`{}` is no kind of allocation", kind.as_bstr()))),
        })
    }

    fn float_classes(&mut self) -> Result<u64> {
        if decimal(self.input.word_or_empty()).is_some() {
            return self.input.unsigned();
        }
        let mut classes = self.expect_keyword(&keywords::FLOAT_CLASS)?;
        while let Some(class) = self.keyword(&keywords::FLOAT_CLASS)? {
            classes |= class;
        }
        Ok(classes)
    }

    /// Four bits for what escapes through the result, and above them four for what escapes in other ways.
    fn captures(&mut self) -> Result<u64> {
        let (mut other, mut returned) = (0, None);
        self.list(b"()", |this| {
            if this.input.eat_label("ret") {
                returned = Some(0);
            }
            *returned.as_mut().unwrap_or(&mut other) |= this.expect_keyword(&keywords::CAPTURED_PART)?;
            Ok(())
        })?;
        Ok(other << 4 | returned.unwrap_or(other))
    }

    fn memory_effects(&mut self) -> Result<u64> {
        let mut effects = MemoryEffects::everywhere(0);
        self.list(b"()", |this| {
            let location = this.labelled(&keywords::MEMORY_LOCATION)?;
            let access = this.expect_keyword(&keywords::MEMORY_ACCESS)? as u8;
            match location {
                Some(location) => effects.set(location as usize, access, this.release),
                None => effects = MemoryEffects::everywhere(access),
            }
            Ok(())
        })?;
        Ok(effects.encode(self.release))
    }

    /// Takes a keyword and its colon, if a label is next.
    fn labelled(&mut self, table: &Keywords) -> Result<Option<u64>> {
        let Token::Label(Spelled(word)) = self.input.token else { return Ok(None) };
        self.input.token = Token::Word(word);
        self.expect_keyword(table).map(Some)
    }

    /// Two bits each for results and operands, in general and then for `float`.
    fn denormal_modes(&mut self) -> Result<u64> {
        let (mut general, mut float) = (0, None);
        self.list(b"()", |this| {
            let modes = if this.input.eat_label("float") { float.insert(0) } else { &mut general };
            let results = this.expect_keyword(&keywords::DENORMAL_MODE)?;
            let operands = if this.input.eat(b'|') { this.expect_keyword(&keywords::DENORMAL_MODE)? } else { results };
            *modes = operands << 2 | results;
            Ok(())
        })?;
        Ok(float.unwrap_or(general) << 4 | general)
    }

    fn alignment_bytes(&mut self) -> Result<u64> {
        let (start, bytes) = (self.input.offset, self.input.unsigned::<u64>()?);
        let most = self.release.values().alignment_log2;
        ensure_at!(start, bytes.is_power_of_two() && bytes <= 1 << most, "expected a power of two, up to 2^{most}");
        Ok(bytes)
    }

    /// The number after `align`.
    #[inline]
    pub fn alignment(&mut self) -> Result<Align> {
        self.alignment_bytes().map(Align::of_bytes)
    }
}

/// Of several of one kind, the last counts.
pub fn without_repeats(mut set: Vec<Attribute>) -> Vec<Attribute> {
    if set.len() > 1 {
        let key = |attribute: &Attribute| match attribute {
            Attribute::Known(kind, _) => Ok(*kind),
            Attribute::Text(key, _) => Err(key.clone()),
        };
        let mut seen = HashSet::new();
        set.reverse();
        set.retain(|attribute| seen.insert(key(attribute)));
        set.reverse();
    }
    set
}

struct Places {
    functions: bool,
    /// Parameters and results.
    values: bool,
}

fn suits(kind: Attr) -> Places {
    use Attr::*;
    let (functions, values) = match kind {
        Align | Alignstack | Nofree | Preallocated | Readnone | Readonly | Writeonly => (true, true),
        Allocalign | Allocptr | Byref | Byval | Captures | DeadOnReturn | DeadOnUnwind | Dereferenceable => {
            (false, true)
        }
        DereferenceableOrNull | Elementtype | Immarg | Inalloca | Initializes | Inreg | Nest | Noalias => (false, true),
        Nocapture | Noext | Nofpclass | Nonnull | Noundef | Range | Returned | Signext | Sret => (false, true),
        Swiftasync | Swifterror | Swiftself | Writable | Zeroext => (false, true),
        _ => (true, false),
    };
    Places { functions, values }
}
