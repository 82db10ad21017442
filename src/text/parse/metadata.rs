//! Metadata. Nodes nest without limit, so those that have been begun are on a stack.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::debug_nodes::Fields;
use super::lexer::{Token, decimal, ensure_at, error_at, unescape};
use super::parser::Parser;
use crate::error::Result;
use crate::ir::*;
use crate::version::{DebugKind, Feature, Form};

/// A node whose operands are being read.
enum Open {
    /// With its closing bracket, and where its operands start on their stack.
    List(Value, u8, usize),
    Debug(Fields),
}

/// What an open node needs.
pub enum Next {
    Operand,
    /// Operands in braces, with no `!` before them.
    BareTuple,
    Nothing,
}

const SIDES: [&str; 2] = ["`metadata` ahead of an operand or a definition", "metadata without `metadata` ahead of it"];

impl<'a> Parser<'a, '_> {
    /// What follows `!0 =`. The node has its place in the pool already.
    pub fn node_definition(&mut self, node: Value) -> Result<()> {
        let (start, is_old) = (self.input.offset, self.input.eat_word("metadata"));
        self.require_side(start, Feature::UntypedMetadata, !is_old, SIDES)?;
        let open = self.begin_node(Some(node))?;
        self.finish_node(open).map(drop)
    }

    pub fn named_list(&mut self) -> Result<NamedList> {
        let name = self.metadata_name()?.as_ref().into();
        self.input.expect(b'=')?;
        self.input.expect(b'!')?;
        let mut nodes = Vec::new();
        self.list(b"{}", |this| this.node().map(|node| nodes.push(node)))?;
        Ok(NamedList { name, nodes })
    }

    #[inline]
    pub fn metadata_name(&mut self) -> Result<Cow<'a, [u8]>> {
        self.input.take("metadata to attach, such as `!dbg !0`", |token| match token {
            Token::MetadataName(name) => Some(unescape(name)),
            _ => None,
        })
    }

    pub fn attachment(&mut self) -> Result<Attachment> {
        let (start, name) = (self.input.offset, self.metadata_name()?);
        let kind = self.notes.metadata_kinds.position(name);
        self.notes.note_kind(kind, start);
        Ok(Attachment { kind, node: self.node()? })
    }

    /// Metadata that is neither a string nor a value.
    #[inline]
    pub fn node(&mut self) -> Result<Value> {
        if let Token::Node(digits) = self.input.token {
            return self.numbered_node(digits);
        }
        let (start, open) = (self.input.offset, self.begin_node(None)?);
        ensure_at!(start, !matches!(open, Open::List(_, b')', _)), "a list of arguments cannot stand here");
        self.finish_node(open)
    }

    #[inline]
    fn numbered_node(&mut self, digits: &[u8]) -> Result<Value> {
        let Some(&node) = decimal(digits).and_then(|number| self.context.symbols.nodes.get(&number)) else {
            return Err(error_at(self.input.offset, format_args!("!{} is not defined", digits.escape_ascii())));
        };
        self.input.advance();
        Ok(node)
    }

    /// Any metadata, as an argument has it.
    #[inline]
    pub fn metadata(&mut self) -> Result<Value> {
        match self.leaf_metadata()? {
            Some(leaf) => Ok(leaf),
            None => self.begin_node(None).and_then(|open| self.finish_node(open)),
        }
    }

    /// Metadata that has no other metadata written inside it, if such is next.
    #[inline]
    fn leaf_metadata(&mut self) -> Result<Option<Value>> {
        Ok(Some(match self.input.token {
            Token::Node(digits) => self.numbered_node(digits)?,
            Token::Mark(b'!') if matches!(self.input.peek(), Token::String(_)) => {
                self.input.advance();
                let text = self.input.string()?;
                self.metadata_string(text)
            }
            Token::Mark(b'!') | Token::MetadataName(_) | Token::Word(b"distinct") => return Ok(None),
            _ => {
                let (start, ty) = (self.input.offset, self.ty()?);
                ensure_at!(start, ty != TypeId::METADATA, "expected metadata, not its type");
                let value = self.value(ty)?;
                self.wrapped(value)
            }
        }))
    }

    pub fn metadata_string(&mut self, text: Cow<'a, [u8]>) -> Value {
        self.scratch.strings.get(&text).copied().unwrap_or_else(|| {
            let node = self.string(&text);
            self.scratch.strings.insert(text, node);
            node
        })
    }

    /// As in bitcode, the node around a local value comes after the tuple that has it.
    pub fn wrapped(&mut self, value: Value) -> Value {
        self.scratch.wrapped.get(&value).copied().unwrap_or_else(|| {
            let node = self.wrap(value);
            self.scratch.wrapped.extend(value.is_constant().then_some((value, node)));
            node
        })
    }

    fn begin_node(&mut self, place: Option<Value>) -> Result<Open> {
        let (start, distinct) = (self.input.offset, self.input.eat_word("distinct"));
        if distinct {
            self.require_feature(start, Feature::DistinctNodes)?;
        }
        let (kind, [opening, closing]) = match self.input.token {
            Token::Mark(b'!') => (NodeKind::Tuple, *b"{}"),
            Token::MetadataName(b"DIArgList") => {
                self.require_feature(start, Feature::ArgumentLists)?;
                ensure_at!(start, self.scope().body.is_some(), "a list of arguments belongs in a function");
                (NodeKind::ArgumentList, *b"()")
            }
            Token::MetadataName(name) => (NodeKind::Debug(self.debug_kind(name)?), *b"()"),
            _ => return Err(self.input.expected("a metadata node, such as `!0` or `!{}`")),
        };
        self.input.advance();
        self.input.expect(opening)?;
        let pool = self.pool();
        let mut node = match kind {
            NodeKind::Debug(kind) => pool.add_debug_node(kind, distinct),
            _ => pool.end_node(kind, distinct, pool.operand_count()),
        };
        if let Some(place) = place {
            pool.replace_with_last_node(place);
            node = place;
        }
        Ok(match kind {
            NodeKind::Debug(kind) => Open::Debug(self.begin_fields(start, kind, node)),
            _ => Open::List(node, closing, self.scratch.operands.len()),
        })
    }

    fn debug_kind(&mut self, name: &[u8]) -> Result<DebugKind> {
        let start = self.input.offset;
        if name == b"MDLocation" {
            return self.require_form(start, Form::FormerLocationName).map(|()| DebugKind::Location);
        }
        let kind = DebugKind::named(name).ok_or_else(|| self.input.expected("a kind of node, such as `!DIFile`"))?;
        self.require_feature(start, Feature::DebugNodes)?;
        self.require(start, kind.releases(), format_args!("`!{}`", kind.schema().name)).map(|()| kind)
    }

    fn finish_node(&mut self, mut innermost: Open) -> Result<Value> {
        let (mut outer, mut operand) = (SmallVec::<[Open; 2]>::new(), None);
        loop {
            let (node, next) = match &mut innermost {
                &mut Open::List(node, closing, first) => (node, self.continue_list(node, closing, first, operand)?),
                Open::Debug(fields) => (fields.node, self.continue_fields(fields, operand)?),
            };
            let nested = match next {
                Next::Nothing => {
                    let Some(next) = outer.pop() else { return Ok(node) };
                    (innermost, operand) = (next, Some(node));
                    continue;
                }
                Next::BareTuple => {
                    self.input.expect(b'{')?;
                    Open::List(self.pool().add_node(NodeKind::Tuple, &[]), b'}', self.scratch.operands.len())
                }
                Next::Operand => {
                    operand = self.operand_of_node()?;
                    if operand.is_some() {
                        continue;
                    }
                    self.begin_node(None)?
                }
            };
            outer.push(std::mem::replace(&mut innermost, nested));
            operand = None;
        }
    }

    /// `None` if a node is written out here.
    #[inline]
    fn operand_of_node(&mut self) -> Result<Option<Value>> {
        let start = self.input.offset;
        match self.input.token {
            Token::Word(b"null") => {
                self.input.advance();
                return Ok(Some(Value::NONE));
            }
            Token::Word(b"metadata") => {
                self.require_side(start, Feature::UntypedMetadata, false, SIDES)?;
                self.input.advance();
            }
            Token::Node(_) | Token::Mark(b'!') => self.require_side(start, Feature::UntypedMetadata, true, SIDES)?,
            _ => {}
        }
        self.leaf_metadata()
    }

    /// `operand` is the one that has just been read, unless the list has just been opened.
    #[inline]
    fn continue_list(&mut self, node: Value, closing: u8, first: usize, operand: Option<Value>) -> Result<Next> {
        let start = self.input.offset;
        self.scratch.operands.extend(operand);
        if self.input.has_item(operand.is_none(), closing)? {
            return Ok(Next::Operand);
        }
        let (scope, operands) = (self.scope(), &self.scratch.operands[first..]);
        let mut kind = scope.own_pool().node(node.index()).kind;
        if kind == NodeKind::ArgumentList {
            let are_values = operands.iter().all(|&operand| scope.unwrapped(operand).is_some());
            ensure_at!(start, are_values, "a list of arguments holds only values");
        } else if scope.body.is_some() && operands.iter().any(|&operand| is_local(scope, operand)) {
            kind = self.require_feature(start, Feature::LocalTuples).map(|()| NodeKind::LocalTuple)?;
        }
        let first_operand = self.take_operands(first);
        self.pool().end_earlier_node(node, kind, first_operand);
        Ok(Next::Nothing)
    }
}

/// Whether metadata mentions an instruction or an argument.
pub fn is_local(scope: Scope, metadata: Value) -> bool {
    scope.node(metadata).is_some_and(|node| match node.kind {
        NodeKind::Value => !node.operands[0].is_constant(),
        kind => matches!(kind, NodeKind::LocalTuple | NodeKind::ArgumentList),
    })
}
