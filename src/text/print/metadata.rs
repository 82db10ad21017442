//! Metadata: the label of each node, and its definition.
//!
//! Assembly numbers nodes as it meets them. Canonical text labels a node by a fingerprint of its definition, so that
//! one node more leaves the labels of the others alone. A node with an identity, being `distinct` or closing a cycle,
//! is labelled by its strings, or failing those its first user, and by how many such nodes came before it.

use hashbrown::{HashMap, HashSet};

use super::names::{Bare, fingerprint};
use super::printer::{Printer, put};
use crate::ir::{Attachment, Kind, Location, NamedList, NodeKind, NodeRef, PostOrder, Value};
use crate::version::{DebugKind, Feature, Form};

const FIELDS_WITH_IMPLICIT: u64 = 5;
const FIELDS_WITH_ATOMS: u64 = 7;

#[derive(Default)]
pub struct Nodes {
    pub definitions: String,
    /// The global that is being printed.
    pub user: String,
    /// For the module's pool and for the body's. `None` while a node's operands are being labelled.
    labels: [HashMap<Value, Option<String>>; 2],
    numbered: usize,
    /// How many nodes with an identity have had each fingerprint.
    namesakes: HashMap<String, usize>,
    defined: HashSet<String>,
    /// The numbers of what is otherwise written out where it is used, by its text.
    set_apart: HashMap<String, usize>,
}

impl Nodes {
    fn labels(&mut self, node: Value) -> &mut HashMap<Value, Option<String>> {
        &mut self.labels[usize::from(node.is(Kind::LocalNode))]
    }

    pub fn leave_body(&mut self) {
        self.labels[1] = HashMap::new();
    }
}

impl<'a> Printer<'a> {
    pub fn named_list(&mut self, list: &NamedList) {
        put!(self, "!{} = ", Bare(&list.name));
        self.list("!{", list.nodes.iter().copied(), "}\n", |this, value| match this.labelled_node(value) {
            None if !this.is_canonical() => this.set_apart(|this| this.metadata(value)),
            _ => this.metadata(value),
        });
    }

    /// Prints a number, and defines that as what `print` prints. It is for the places where only a number can stand.
    fn set_apart(&mut self, print: impl FnOnce(&mut Self)) {
        let contents = self.capture(print);
        let number = self.nodes.set_apart.get(&contents).copied().unwrap_or_else(|| {
            let number = self.nodes.numbered;
            self.nodes.numbered += 1;
            self.define_node(number, &contents);
            self.nodes.set_apart.insert(contents, number);
            number
        });
        put!(self, "!{number}");
    }

    fn define_node(&mut self, number: usize, contents: &str) {
        let own_type = if self.syntax.has(Feature::UntypedMetadata) { "" } else { "metadata " };
        self.nodes.definitions.push_str(&format!("!{number} = {own_type}{contents}\n"));
    }

    pub fn attachments(&mut self, attachments: &[Attachment], separator: &str) {
        let kind = |attachment: &Attachment| self.module.metadata_kinds.get(attachment.kind as usize);
        let mut named: Vec<_> = attachments.iter().filter_map(|own| Some((kind(own)?, own.node))).collect();
        if self.is_canonical() {
            named.sort_by_key(|&(kind, _)| kind);
        }
        for (kind, node) in named {
            put!(self, "{separator}!{} ", Bare(kind));
            self.metadata(node);
        }
    }

    pub fn location(&mut self, location: &Location) {
        self.put(", !dbg ");
        match self.syntax.takes(Form::InlineLocations) {
            true => self.location_contents(location),
            false => self.set_apart(|this| this.location_contents(location)),
        }
    }

    fn location_contents(&mut self, location: &Location) {
        let Location { line, column, .. } = location;
        if self.syntax.lacks(Feature::UntypedMetadata) {
            let open = format!("!{{i32 {line}, i32 {column}, ");
            return self.list(&open, [location.scope, location.inlined_at], "}", Self::tuple_operand);
        }
        put!(self, "!{}(line: {line}, column: {column}, scope: ", self.kind_name(DebugKind::Location));
        self.metadata(location.scope);
        if location.inlined_at.is_some() {
            self.list(", inlinedAt: ", [location.inlined_at], "", Self::metadata);
        }
        // Legalizing leaves in place the fields that the release's record has no room for.
        let fields = self.release.values().location_fields;
        self.put_if(location.is_implicit && fields >= FIELDS_WITH_IMPLICIT, ", isImplicitCode: true");
        if (location.atom_group != 0 || location.atom_rank != 0) && fields >= FIELDS_WITH_ATOMS {
            put!(self, ", atomGroup: {}, atomRank: {}", location.atom_group, location.atom_rank);
        }
        self.put(")");
    }

    /// Metadata where it is used.
    pub fn metadata(&mut self, value: Value) {
        let Some(node) = self.scope().node(value) else { return self.put("null") };
        if self.is_inline(node) {
            return self.node_contents(node);
        }
        if !self.nodes.labels(value).contains_key(&value) {
            if self.is_canonical() { self.fingerprint_nodes(value) } else { self.number_nodes(value) }
        }
        put!(self, "!{}", self.nodes.labels(value)[&value].as_deref().unwrap_or_default());
    }

    pub fn node_contents(&mut self, node: NodeRef<'a>) {
        let operands = node.operands.iter().copied();
        self.put_if(node.distinct, "distinct ");
        match node.kind {
            NodeKind::String => put!(self, "!{}", self.quoted(node.text())),
            NodeKind::Value => self.list("", operands, "", Self::typed),
            NodeKind::Tuple | NodeKind::LocalTuple => self.list("!{", operands, "}", Self::tuple_operand),
            NodeKind::ArgumentList => self.list("!DIArgList(", operands, ")", Self::metadata),
            NodeKind::Debug(kind) => self.debug_node(kind, node),
        }
    }

    /// Up to 3.5, metadata is a value like any other, and comes after its type.
    fn tuple_operand(&mut self, operand: Value) {
        let is_metadata = || self.scope().node(operand).is_some_and(|node| node.kind != NodeKind::Value);
        self.put_if(self.syntax.lacks(Feature::UntypedMetadata) && is_metadata(), "metadata ");
        self.metadata(operand);
    }

    /// Whether a node is spelled out at each use. Such nodes nest two deep at most.
    fn is_inline(&self, node: NodeRef) -> bool {
        let is_leaf = |node: NodeRef| match node.kind {
            NodeKind::String => true,
            NodeKind::Value => !node.operands.iter().any(|operand| operand.is_node()),
            NodeKind::Debug(DebugKind::Expression) => !node.distinct,
            _ => false,
        };
        let is_local = |node: NodeRef| matches!(node.kind, NodeKind::LocalTuple | NodeKind::ArgumentList);
        let has_local = || node.operands.iter().any(|&operand| self.scope().node(operand).is_some_and(is_local));
        is_leaf(node) || is_local(node) && !has_local()
    }

    fn labelled_node(&self, value: Value) -> Option<NodeRef<'a>> {
        self.scope().node(value).filter(|&node| !self.is_inline(node))
    }

    /// What the definition of a node mentions, within the nodes that are spelled out in it too.
    fn mentioned_by(&self, node: NodeRef<'a>) -> impl DoubleEndedIterator<Item = Value> {
        let within = |operand: &'a Value| match self.scope().node(*operand) {
            Some(inner) if self.is_inline(inner) => inner.operands,
            _ => std::slice::from_ref(operand),
        };
        node.operands.iter().flat_map(within).copied()
    }

    /// Numbers and defines a node and all that it reaches.
    fn number_nodes(&mut self, root: Value) {
        let mut found = Vec::new();
        PostOrder::from(root).run(|value, edges| {
            let Some(node) = self.labelled_node(value) else { return false };
            let label = Some(self.nodes.numbered.to_string());
            let is_new = self.nodes.labels(value).try_insert(value, label).is_ok();
            if is_new {
                found.push((self.nodes.numbered, node));
                self.nodes.numbered += 1;
                edges.follow(self.mentioned_by(node));
            }
            is_new
        });
        for (number, node) in found {
            let contents = self.capture(|this| this.node_contents(node));
            self.define_node(number, &contents);
        }
    }

    /// Labels and defines a node and all that it reaches, operands first.
    fn fingerprint_nodes(&mut self, root: Value) {
        let mut walk = PostOrder::from(root);
        while let Some(value) = walk.next(|value, edges| {
            let Some(node) = self.labelled_node(value) else { return false };
            let is_new = match self.nodes.labels(value).get(&value) {
                Some(Some(_)) => return false,
                earlier => earlier.is_none(),
            };
            let label = (node.distinct || !is_new).then(|| self.identity(node));
            self.nodes.labels(value).insert(value, label);
            if is_new {
                edges.follow(self.mentioned_by(node));
            }
            is_new
        }) {
            let Some(node) = self.scope().node(value) else { continue };
            let contents = self.capture(|this| this.node_contents(node));
            let label =
                self.nodes.labels(value).entry(value).or_default().get_or_insert_with(|| fingerprint(&contents));
            let definition = format!("!{label} = {contents}\n");
            if self.nodes.defined.insert(definition.clone()) {
                self.nodes.definitions.push_str(&definition);
            }
        }
    }

    fn identity(&mut self, node: NodeRef) -> String {
        let scope = self.scope();
        let mut key = self.capture(|this| {
            node.operands.iter().filter_map(|&operand| scope.string(operand)).for_each(|text| this.string(text));
        });
        if key.is_empty() {
            key.clone_from(&self.nodes.user);
        }
        key.push_str(node.debug_kind().map_or("", |kind| kind.schema().name));
        let stem = fingerprint(key);
        let count = self.nodes.namesakes.entry_ref(&stem).or_default();
        *count += 1;
        format!("{stem}.{count}")
    }
}
