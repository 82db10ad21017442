//! Changes the types of functions and calls, so that the target passes each value where the source release did.

use super::pointers::make_opaque;
use crate::driver::prelude::*;

/// The types in which the values of a function or a call travel.
pub struct Passing {
    pub result: TypeId,
    pub parameters: Vec<(TypeId, Content)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// The argument with this index.
    Whole(usize),
    /// The low or the high half of an argument of 128 bits.
    Half {
        argument: usize,
        is_high: bool,
    },
    Padding,
}

/// A function or a call. For a call, `function` lists the variable arguments too.
pub struct Site<'a> {
    pub function: &'a FunctionType,

    pub convention: u16,
    pub attributes: Attributes,
}

pub enum Verdict {
    Same,
    Changed(Passing),
    Impossible,
}

#[derive(Clone, Copy)]
pub struct Scheme {
    /// Whether a site with a value of this type needs a look.
    pub concerns: fn(&Query, TypeId) -> bool,
    pub decide: fn(&Query, &Site) -> Verdict,
    /// Turns a value into the type that carries it, or back.
    pub convert: fn(&mut Rewriter, Value, TypeId) -> Value,
}

/// Notes each function and call that changes.
pub fn apply(rewriter: &mut HeaderRewriter, scheme: &Scheme) {
    if !has_changing_site(rewriter, scheme) {
        return;
    }
    if rewriter.typed_pointers {
        make_opaque(rewriter);
    }
    rewriter.rewrite_bodies(|rewriter| rewrite_body(rewriter, scheme));
    for id in rewriter.select_globals(|global| global.is_function() && !global.is_intrinsic()) {
        rewriter.log.place = Some(id);
        match decide_function(&rewriter.query(), scheme, &rewriter[id]) {
            Verdict::Same => {}
            Verdict::Impossible => rewriter.log.refuse(Subject::Rule),
            Verdict::Changed(passing) => {
                let Global { value_type, attributes, .. } = rewriter[id];
                let old = rewriter.types.signature(value_type);
                let new =
                    (passing.signature(&rewriter.types, old.variadic), passing.attributes(rewriter, old, attributes));
                (rewriter[id].value_type, rewriter[id].attributes) = new;
                rewriter.log.note();
            }
        }
    }
}

fn has_changing_site(rewriter: &mut HeaderRewriter, scheme: &Scheme) -> bool {
    let query = rewriter.query();
    let types = query.types();
    let concerns = |ty: TypeId| (scheme.concerns)(&query, ty);
    // An aggregate is of concern only for a member.
    if !types.ids().filter(|&ty| !types.is_aggregate(ty)).any(concerns) {
        return false;
    }
    let is_concerned: Vec<_> =
        types.ids().map(|ty| types.as_function(ty).is_some() && types[ty].children().any(concerns)).collect();
    let changes = |verdict: Verdict| !matches!(verdict, Verdict::Same);
    let mut functions = rewriter.globals.iter().filter(|global| {
        global.is_function() && is_concerned[global.value_type.index()] && !global.removed && !global.is_intrinsic()
    });
    if functions.any(|global| changes(decide_function(&query, scheme, global))) {
        return true;
    }
    let scheme = *scheme;
    let changing = rewriter.survey_for_rarities(move |query, body| {
        let may_change = |call: Call| {
            is_concerned.get(call.signature.index()) != Some(&false) || query.types().signature(call.signature).variadic
        };
        let calls = body.iter().filter(|(_, inst)| matches!(inst.op, Op::Call(call) if may_change(call)));
        calls.map(|(id, _)| id).filter(|&id| changes(decide_call(query, &scheme, body.instruction(id)))).collect()
    });
    !changing.is_empty()
}

/// The type of a call, with its variable arguments.
fn actual_type(scope: Scope, call: Call, arguments: &[Value]) -> FunctionType {
    let declared = scope.types().signature(call.signature);
    FunctionType {
        result: declared.result,
        parameters: arguments.iter().map(|&argument| scope.type_of(argument)).collect(),
        variadic: declared.variadic,
    }
}

fn decide_call(query: &Query, scheme: &Scheme, instruction: Instruction) -> Verdict {
    let Some((call, CallParts { callee, arguments, .. })) = instruction.as_call() else { return Verdict::Same };
    if query.global(callee).is_some_and(Global::is_intrinsic)
        || query.constant(callee).and_then(ConstantRef::asm).is_some()
    {
        return Verdict::Same;
    }
    let function = &actual_type(query.scope, call, arguments);
    decide(query, scheme, &Site { function, convention: call.convention, attributes: call.attributes })
}

fn decide(query: &Query, scheme: &Scheme, site: &Site) -> Verdict {
    let mut types = site.function.parameters.iter().chain([&site.function.result]);
    if types.any(|&ty| (scheme.concerns)(query, ty)) { (scheme.decide)(query, site) } else { Verdict::Same }
}

fn decide_function(query: &Query, scheme: &Scheme, global: &Global) -> Verdict {
    let function = query.types().signature(global.value_type);

    decide(query, scheme, &Site { function, convention: global.convention, attributes: global.attributes })
}

impl Passing {
    fn signature(&self, types: &Types, is_variadic: bool) -> TypeId {
        types.function(self.result, &self.parameters.iter().map(|&(ty, _)| ty).collect::<Vec<_>>(), is_variadic)
    }

    /// A value in another type keeps no attribute but `inreg`, since the others are about its own.
    fn attributes(&self, header: &Header, old: &FunctionType, attributes: Attributes) -> Attributes {
        let position = |index: usize| self.parameters.iter().position(|&(_, content)| content == Content::Whole(index));
        let stripped = header.attributes.edit(attributes, |slot, set| {
            let is_changed = match slot.as_parameter() {
                Some(index) => {
                    position(index).is_none_or(|new| Some(&self.parameters[new].0) != old.parameters.get(index))
                }
                None => slot == Slot::RESULT && self.result != old.result,
            };
            set.retain(|attribute| {
                !attribute.is(Attr::Returned)
                    && !attribute.is(Attr::Allocsize)
                    && (!is_changed || attribute.is(Attr::Inreg))
            });
        });
        header.attributes.rearranged(stripped, |slot| {
            slot.as_parameter().map_or(Some(slot), |index| position(index).map(Slot::parameter))
        })
    }
}

fn rewrite_body(rewriter: &mut Rewriter, scheme: &Scheme) {
    let own = match decide_function(&rewriter.query(), scheme, rewriter.function()) {
        Verdict::Changed(passing) => Some(passing),
        _ => None,
    };
    // The new arguments follow the old ones until the sweep is over.
    let old_count = rewriter.body.arguments.len();
    rewriter.body.arguments.extend(own.iter().flat_map(|passing| &passing.parameters).map(|&(ty, _)| ty));
    let mut received = None;
    let mut is_after_musttail = false;
    rewriter.begin();
    while let Some(id) = rewriter.visit() {
        if let Some(passing) = own.as_ref().filter(|_| received.is_none()) {
            received = Some(receive(rewriter, scheme, passing, old_count));
        }
        let op = rewriter.body[id].op;
        match (op, &own) {
            (Op::Call(call), _) => rewrite_call(rewriter, scheme, id, call),
            (Op::Ret, Some(passing)) if passing.result != TypeId::VOID => {
                let mut value = rewriter.body.instruction(id).operand();
                // LLVM 2.9 returns the element for an array of one, and `bare-array-results` comes later.
                let declared = rewriter.types().signature(rewriter.function().value_type).result;
                if rewriter.type_of(value) != declared {
                    value = rewriter.assemble(declared, &[value]);
                }
                if is_after_musttail && rewriter.type_of(value) != passing.result {
                    rewriter.log.refuse(Subject::Rule);
                }
                let carried = (scheme.convert)(rewriter, value, passing.result);
                rewriter.body.set_operand(id, 0, carried);
                rewriter.keep(id);
            }
            _ => rewriter.keep(id),
        }
        is_after_musttail = matches!(op, Op::Call(Call { form: CallForm::MustTail, .. }));
    }
    rewriter.finish();
    if let Some(received) = received {
        rewriter.body.replace_arguments(&received);
    }
}

/// Each old argument, from the new ones.
fn receive(rewriter: &mut Rewriter, scheme: &Scheme, passing: &Passing, old_count: usize) -> Vec<Value> {
    let mut values = vec![Value::NONE; old_count];
    for (position, &(_, content)) in passing.parameters.iter().enumerate() {
        let carried = Value::new(Kind::Argument, old_count + position);
        match content {
            Content::Whole(index) => {
                values[index] = (scheme.convert)(rewriter, carried, rewriter.body.arguments[index])
            }
            Content::Half { argument, is_high } => {
                let mut half = rewriter.cast(Cast::ZExt, carried, rewriter.types().int(128));
                if is_high {
                    half = rewriter.binary_with(Binary::Shl, half, 64);
                }
                if let Some(other) = values[argument].some() {
                    let whole = rewriter.or(other, half);
                    half = rewriter.cast(Cast::Bitcast, whole, rewriter.body.arguments[argument]);
                }
                values[argument] = half;
            }
            Content::Padding => {}
        }
    }
    values
}

fn rewrite_call(rewriter: &mut Rewriter, scheme: &Scheme, id: InstId, call: Call) {
    let passing = match decide_call(&rewriter.query(), scheme, rewriter.body.instruction(id)) {
        Verdict::Changed(passing) => passing,
        Verdict::Same => return rewriter.keep(id),
        Verdict::Impossible => {
            rewriter.log.refuse(Subject::Rule);
            return rewriter.keep(id);
        }
    };

    let operands = rewriter.operands_of(id);
    let (arguments, rest) = operands[1..].split_at(call.argument_count as usize);
    let declared = rewriter.types().signature(call.signature);
    let function = actual_type(rewriter.scope(), call, arguments);
    let mut new_operands = vec![operands[0]];
    for &(ty, content) in &passing.parameters {
        new_operands.push(match content {
            Content::Whole(index) => (scheme.convert)(rewriter, arguments[index], ty),
            Content::Half { argument, is_high } => {
                let bits = rewriter.cast(Cast::Bitcast, arguments[argument], rewriter.types().int(128));
                let half = if is_high { rewriter.binary_with(Binary::LShr, bits, 64) } else { bits };
                rewriter.cast(Cast::Trunc, half, ty)
            }
            Content::Padding => rewriter.undef(ty),
        });
    }
    new_operands.extend(rest);
    // Where a machine passes variable arguments in another way, they have to stay variable.
    let fixed_count = if declared.variadic { declared.parameters.len() } else { passing.parameters.len() };
    let parameters: Vec<_> = passing.parameters.iter().take(fixed_count).map(|&(ty, _)| ty).collect();
    let op = Op::Call(Call {
        signature: rewriter.types().function(passing.result, &parameters, declared.variadic),
        attributes: passing.attributes(rewriter.module, &function, call.attributes),
        argument_count: passing.parameters.len() as u32,
        ..call
    });
    rewriter.log.note();
    if passing.result == function.result {
        rewriter.body[id].op = op;
        rewriter.body.set_operands(id, &new_operands);
        return rewriter.keep(id);
    }
    let new = rewriter.create(op, passing.result, &new_operands);
    rewriter.keep(new);
    let normal = (call.form == CallForm::Invoke).then(|| rewriter.enter_edge(new, 1 + passing.parameters.len()));
    let result = (scheme.convert)(rewriter, new.into(), function.result);
    if let Some(normal) = normal {
        rewriter.branch(normal);
    }
    rewriter.replace(id, result);
}
