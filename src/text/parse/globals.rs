//! Variables, aliases, ifuncs, and functions up to their bodies.

use std::borrow::Cow;

use super::attributes::Sets;
use super::lexer::{Name, Token, ensure_at, error_at};
use super::parser::Parser;
use crate::error::Result;
use crate::format::LINKAGES;
use crate::ir::*;
use crate::version::{Attr, Feature, Form, Keywords, keywords};

/// A global as it has been read. The names in it have yet to be entered in the module's lists.
#[derive(Default)]
pub struct Definition<'a> {
    pub global: Global,
    pub section: Option<Cow<'a, [u8]>>,
    pub collector: Option<Cow<'a, [u8]>>,
    /// Of a function, the name of each argument that has one, and where the argument is.
    pub arguments: Vec<(Option<Name<'a>>, usize)>,
    /// Where its opening brace is.
    pub body: Option<usize>,
}

impl<'a> Parser<'a, '_> {
    /// `end` is where the next thing at the top level starts.
    pub fn global_definition(&mut self, end: usize) -> Result<Definition<'a>> {
        let (start, mut definition) = (self.input.offset, Definition::default());
        if let Token::Global(name) = self.input.token {
            definition.global.name = name.name().text().into();
            self.input.advance();
            self.input.expect(b'=')?;
            self.variable_or_alias(&mut definition)?;
        } else {
            self.function(&mut definition, end)?;
        }
        let global = &mut definition.global;
        let is_code_or_data = matches!(global.kind, GlobalKind::Variable | GlobalKind::Function);
        global.implies_comdat = is_code_or_data
            && global.linkage.is_mergeable()
            && global.linkage != Linkage::LinkonceOdrAutoHide
            && self.release.lacks(Feature::Comdats);
        if global.linkage.is_local() && global.visibility != Visibility::Default {
            self.require_feature(start, Feature::HiddenLocals)?;
        }
        let (linkage, is_variable) = (global.linkage, global.kind == GlobalKind::Variable);
        let fits = match linkage {
            Linkage::External => true,
            Linkage::ExternWeak => global.is_declaration(),
            Linkage::Common | Linkage::Appending => is_variable,
            _ => !global.is_declaration(),
        };
        let what = if global.is_declaration() { "a declaration" } else { "this definition" };
        ensure_at!(start, fits, "{what} cannot have the linkage `{}`", <&str>::from(linkage));
        Ok(definition)
    }

    fn variant<T: Default>(&mut self, table: &Keywords, from_repr: fn(u8) -> Option<T>) -> Result<T> {
        Ok(self.keyword(table)?.and_then(|number| from_repr(number as u8)).unwrap_or_default())
    }

    /// Returns whether there is one.
    fn linkage(&mut self, global: &mut Global) -> Result<bool> {
        // Up to 3.4, DLL storage was a linkage. It means the same either way.
        self.dll_storage(global);
        let linkage = self.keyword(&keywords::LINKAGE)?.map(|code| LINKAGES[code as usize].0);
        global.linkage = linkage.unwrap_or(global.linkage);
        Ok(linkage.is_some())
    }

    fn dll_storage(&mut self, global: &mut Global) {
        if let Some(keyword) = keywords::DLL_STORAGE.find(self.input.word_or_empty()) {
            global.dll_storage = DllStorage::from_repr(keyword.number as u8).unwrap_or_default();
            self.input.advance();
        }
    }

    /// What follows the linkage of any global.
    fn visibility(&mut self, global: &mut Global) -> Result<()> {
        let start = self.input.offset;
        global.dso_local = self.input.eat_word("dso_local");
        if global.dso_local || self.input.eat_word("dso_preemptable") {
            self.require_feature(start, Feature::DsoLocal)?;
        }
        global.visibility = self.variant(&keywords::VISIBILITY, Visibility::from_repr)?;
        self.dll_storage(global);
        Ok(())
    }

    fn variable_or_alias(&mut self, definition: &mut Definition<'a>) -> Result<()> {
        let (start, global) = (self.input.offset, &mut definition.global);
        let has_linkage = self.linkage(global)?;
        self.visibility(global)?;
        if self.input.eat_word("thread_local") {
            let model = |this: &mut Self| this.expect_keyword(&keywords::THREAD_LOCAL_MODEL);
            global.thread_local = match self.input.is(b'(') {
                true => ThreadLocalMode::from_repr(self.parenthesized(model)? as u8).unwrap_or_default(),
                false => ThreadLocalMode::GeneralDynamic,
            };
        }
        global.unnamed_addr = self.variant(&keywords::UNNAMED_ADDRESS, UnnamedAddr::from_repr)?;
        if let word @ (b"alias" | b"ifunc") = self.input.word_or_empty() {
            if has_linkage {
                self.require_form(start, Form::LinkageBeforeAlias)?;
            }
            global.kind = if word == b"alias" { GlobalKind::Alias } else { GlobalKind::IFunc };
            self.aliasee(global)?;
        } else {
            let is_imported = global.dll_storage == DllStorage::Import && !has_linkage;
            if is_imported {
                self.require_form(start, Form::ImportedLinkage)?;
            }
            let is_external = has_linkage && matches!(global.linkage, Linkage::External | Linkage::ExternWeak);
            self.variable(global, !is_external && !is_imported)?;
        }
        while self.input.eat(b',') {
            if !self.placement(definition)? {
                self.variable_property(&mut definition.global)?;
            }
        }
        let (start, mut sets) = (self.input.offset, Sets::new());
        self.function_attributes(&mut sets)?;
        if !sets.is_empty() {
            self.require_feature(start, Feature::VariableAttributes)?;
            definition.global.attributes = self.attribute_list(sets, |_| None);
        }
        Ok(())
    }

    fn variable(&mut self, global: &mut Global, has_initializer: bool) -> Result<()> {
        let address_space = self.address_space()?.unwrap_or(0);
        // Up to 3.4, it came after the address space.
        let unnamed_addr = self.variant(&keywords::UNNAMED_ADDRESS, UnnamedAddr::from_repr)?;
        if global.unnamed_addr == UnnamedAddr::None {
            global.unnamed_addr = unnamed_addr;
        }
        if self.input.word_or_empty() == b"externally_initialized" {
            self.require_feature(self.input.offset, Feature::ExternallyInitialized)?;
            global.externally_initialized = self.input.eat_word("externally_initialized");
        }
        global.is_constant = self.input.eat_word("constant");
        if !global.is_constant && !self.input.eat_word("global") {
            return Err(self.input.expected("`global`, `constant`, `alias` or `ifunc`"));
        }
        global.value_type = self.ty()?;
        global.ty = self.module().pointer_to(global.value_type, address_space);
        if has_initializer {
            global.value = self.constant(global.value_type)?;
        }
        Ok(())
    }

    fn aliasee(&mut self, global: &mut Global) -> Result<()> {
        let start = self.input.offset;
        if global.kind == GlobalKind::IFunc {
            self.require_feature(start, Feature::IFuncs)?;
        }
        self.input.advance();
        if self.linkage(global)? {
            self.require_form(start, Form::LinkageAfterAlias)?;
        }
        let optional_type = |this: &mut Self| match this.input.word_or_empty() {
            b"bitcast" | b"getelementptr" | b"addrspacecast" | b"inttoptr" => Ok(None),
            _ => this.ty().map(Some),
        };
        let first = optional_type(self)?;
        let is_explicit = self.input.eat(b',');
        let sides = ["an alias without its own type", "a type ahead of the aliasee"];
        self.require_side(start, Feature::ExplicitAliasTypes, is_explicit, sides)?;
        global.value = match if is_explicit { optional_type(self)? } else { first } {
            Some(ty) => self.constant(ty)?,
            None => self.untyped_expression()?,
        };
        let Type::Pointer { address_space, pointee } = self.types()[self.type_of(global.value)] else {
            return Err(error_at(start, "expected a pointer to stand for"));
        };
        global.value_type = if is_explicit { first } else { pointee }.unwrap_or_default();
        global.ty = self.module().pointer_to(global.value_type, address_space);
        Ok(())
    }

    /// What both a variable and a function may end in. Returns whether such a thing was next.
    fn placement(&mut self, definition: &mut Definition<'a>) -> Result<bool> {
        let (start, global) = (self.input.offset, &mut definition.global);
        if self.input.eat_word("section") {
            definition.section = Some(self.input.string()?).filter(|name| !name.is_empty());
        } else if self.input.eat_word("partition") {
            self.require_feature(start, Feature::Partitions)?;
            global.partition = self.input.string()?.as_ref().into();
        } else if self.input.eat_word("align") {
            global.align = self.alignment()?;
        } else if self.input.eat_word("comdat") {
            global.comdat = Some(self.comdat_of(start, global)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn comdat_of(&mut self, start: usize, global: &Global) -> Result<u32> {
        let named = |this: &mut Self| {
            this.input.take("the name of a comdat", |token| match token {
                Token::Comdat(name) => Some(name.text()),
                _ => None,
            })
        };
        let (name, form) = match self.input.token {
            Token::Comdat(_) if self.input.peek() != Token::Mark(b'=') => (named(self)?, Form::BareComdats),
            Token::Mark(b'(') => (self.parenthesized(named)?, Form::EnclosedComdats),
            _ => (global.name.to_vec().into(), Form::EnclosedComdats),
        };
        self.require_form(start, form)?;
        let comdat = self.context.symbols.comdats.get(&name).copied();
        comdat.ok_or_else(|| error_at(start, format_args!("the comdat ${} is not defined", name.escape_ascii())))
    }

    fn variable_property(&mut self, global: &mut Global) -> Result<()> {
        let start = self.input.offset;
        if let Token::MetadataName(_) = self.input.token {
            self.require_feature(start, Feature::GlobalAttachments)?;
            global.attachments.push(self.attachment()?);
        } else if self.input.eat_word("code_model") {
            let Token::String(model) = self.input.token else { return Err(self.input.expected("a string in quotes")) };
            self.input.token = Token::Word(model);
            global.code_model = self.expect_keyword(&keywords::CODE_MODEL)? as u8;
        } else if let Some(setting) = self.keyword(&keywords::SANITIZER_SETTING)? {
            global.sanitizer |= setting as u8;
        } else {
            return Err(self.input.expected("`align`, `section`, `comdat` or another property of a global"));
        }
        Ok(())
    }

    fn function(&mut self, definition: &mut Definition<'a>, end: usize) -> Result<()> {
        let global = &mut definition.global;
        (global.kind, global.has_body) = (GlobalKind::Function, self.input.word_or_empty() == b"define");
        self.input.advance();
        if !global.has_body {
            self.function_attachments(global, Feature::GlobalAttachments)?;
        }
        self.linkage(global)?;
        self.visibility(global)?;
        global.convention = self.convention()?;
        let mut sets = self.signature(definition)?;

        let global = &mut definition.global;
        global.unnamed_addr = self.variant(&keywords::UNNAMED_ADDRESS, UnnamedAddr::from_repr)?;
        let address_space = self.address_space()?.unwrap_or(self.context.layout.program_address_space);
        global.ty = self.module().pointer_to(global.value_type, address_space);
        self.function_attributes(&mut sets)?;
        let (parameters, table) = (&self.types().signature(global.value_type).parameters, &self.module().attributes);
        global.attributes = self.attribute_list(sets, |index| parameters.get(index).copied());
        if let Some(bytes) = table.number(global.attributes, Slot::FUNCTION, Attr::Align) {
            global.align = Align::of_bytes(bytes);
            global.attributes = table
                .edit(global.attributes, |slot, set| set.retain(|own| slot != Slot::FUNCTION || !own.is(Attr::Align)));
        }
        while self.placement(definition)? || self.function_property(definition)? {}

        if definition.global.has_body {
            self.function_attachments(&mut definition.global, Feature::FunctionAttachments)?;
            definition.body = Some(self.input.offset);
            self.input.expect(b'{')?;
            self.input.seek(end);
        }
        Ok(())
    }

    fn function_attachments(&mut self, global: &mut Global, feature: Feature) -> Result<()> {
        while let Token::MetadataName(_) = self.input.token {
            self.require_feature(self.input.offset, feature)?;
            global.attachments.push(self.attachment()?);
        }
        Ok(())
    }

    /// From the attributes of the result to the end of the parameters.
    fn signature(&mut self, definition: &mut Definition<'a>) -> Result<Sets> {
        let (mut sets, mut parameters) = (Sets::new(), Vec::new());
        self.value_attributes(Slot::RESULT, &mut sets)?;
        let (start, result) = (self.input.offset, self.ty()?);
        definition.global.name = self.global()?.1.text().into();
        let variadic = self.parameter_list(|this| {
            let (start, slot) = (this.input.offset, Slot::parameter(parameters.len()));
            parameters.push(this.ty()?);
            this.value_attributes(slot, &mut sets)?;
            let name = matches!(this.input.token, Token::Local(_)).then(|| this.local_name()).transpose()?;
            definition.arguments.push((name, start));
            Ok(())
        })?;
        let signature = Type::Function(Box::new(FunctionType { result, parameters, variadic }));
        definition.global.value_type = self.make_type(start, signature)?;
        Ok(sets)
    }

    /// Returns whether one was next.
    fn function_property(&mut self, definition: &mut Definition<'a>) -> Result<bool> {
        let (start, global) = (self.input.offset, &mut definition.global);
        if self.input.eat_word("gc") {
            definition.collector = Some(self.input.string()?);
        } else if self.input.eat_word("prefalign") {
            self.require_feature(start, Feature::PreferredAlignment)?;
            global.preferred_align = self.parenthesized(Self::alignment)?;
        } else if self.input.eat_word("prefix") {
            // What 3.4 and 3.5 call prefix data sits after the entry point, and has been called prologue data since.
            self.require(start, Feature::PrologueData.releases(), "`prefix`")?;
            let data = if self.release.has(Feature::PrefixData) { &mut global.prefix } else { &mut global.prologue };
            *data = self.typed_constant()?;
        } else if self.input.eat_word("prologue") {
            self.require(start, Feature::PrefixData.releases(), "`prologue`")?;
            global.prologue = self.typed_constant()?;
        } else if self.input.eat_word("personality") {
            self.require_form(start, Form::FunctionPersonalities)?;
            global.personality = self.typed_constant()?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
