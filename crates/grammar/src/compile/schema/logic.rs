//! The keywords that combine schemas.

use alloc::rc::Rc;
use alloc::vec::Vec;

use super::{Keyword, Reader};
use crate::compile::Result;
use crate::compile::json::Json;
use crate::compile::text::Strings;
use crate::compile::values::{Node, Role, Values};

/// How deep into arrays and objects two branches are searched for what tells them apart.
const SEARCH_DEPTH: u32 = 3;

impl<'a> Reader<'a> {
    pub(super) fn all_or_any(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        let unites = (keyword.name == "anyOf") != keyword.fails;
        self.branches(keyword)?.iter().try_fold(self.all_if(!unites), |values, branch| {
            let own = self.read(keyword.role(), branch)?;
            self.combine(values, &own, unites)
        })
    }

    /// Each branch, without the others that overlap it. A value fails by meeting none, or two.
    pub(super) fn one_of(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        let branches = self.branches(keyword)?;
        let met: Vec<Rc<Values>> =
            branches.iter().map(|it| self.read(Role::Meets, it)).collect::<Result<_>>()?;
        let context = self.required_beside(keyword)?;
        let mut values = if keyword.fails {
            self.all_or_any(Keyword { name: "anyOf", ..keyword })?
        } else {
            Values::NONE
        };
        for (index, own) in met.iter().enumerate() {
            let (mut alone, in_context) = ((**own).clone(), self.algebra.and(own, &context)?);
            for other in (0..met.len()).filter(|&other| other != index) {
                let mut overlap = self.algebra.and(&in_context, &met[other])?;
                self.drop_empty(&mut overlap, SEARCH_DEPTH);
                if keyword.fails {
                    values = self.algebra.or(values, &overlap)?;
                } else if !overlap.is_empty() {
                    let failing = self.read(Role::Fails, &branches[other])?;
                    alone = self.without(alone, &overlap, &failing)?;
                }
            }
            if !keyword.fails {
                values = self.algebra.or(values, &alone)?;
            }
        }
        Ok(values)
    }

    pub(super) fn conditional(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        static TRUE: Json = Json::Bool(true);
        let mut values = Values::NONE;
        for (role, name) in [(Role::Meets, "then"), (Role::Fails, "else")] {
            let condition = self.read(role, keyword.value)?;
            let outcome = self.read(keyword.role(), keyword.schema.get(name).unwrap_or(&TRUE))?;
            let both = self.algebra.and(&condition, &outcome)?;
            values = self.algebra.or(values, &both)?;
        }
        Ok(values)
    }

    fn branches(&self, keyword: Keyword<'a>) -> Result<&'a [Json]> {
        let Json::Array(branches) = keyword.value else {
            return Err(self.expected(keyword, "a list of schemas"));
        };
        Ok(branches)
    }

    /// Branches often differ only in a property that the schema around them requires.
    fn required_beside(&mut self, keyword: Keyword<'a>) -> Result<Values<'a>> {
        match keyword.schema.get("required").filter(|_| !keyword.fails) {
            Some(value) => self.required(Keyword { value, ..keyword }, value),
            None => Ok(self.all.clone()),
        }
    }

    /// Narrows to `failing` only the types in which there is an overlap.
    fn without(
        &mut self,
        values: Values<'a>,
        overlap: &Values,
        failing: &Values<'a>,
    ) -> Result<Values<'a>> {
        let pick = |is_apart: bool| if is_apart { &self.all } else { failing };
        let kept = Values {
            atoms: pick(overlap.atoms == Strings::NONE).atoms,
            strings: pick(overlap.strings.is_empty()).strings.clone(),
            arrays: pick(overlap.arrays.is_empty()).arrays.clone(),
            objects: pick(overlap.objects.is_empty()).objects.clone(),
        };
        let mut values = self.algebra.and(&values, &kept)?;
        self.drop_empty(&mut values, SEARCH_DEPTH);
        Ok(values)
    }

    /// Drops arrays and objects that need a member which is seen to have no value.
    fn drop_empty(&mut self, values: &mut Values<'a>, depth: u32) {
        values.arrays.retain(|shape| {
            let needed = (shape.bounds.least as usize).min(shape.first.len() + 1);
            !(0..needed).any(|index| self.is_empty(shape.item(index), depth))
        });
        values.objects.retain(|shape| {
            !shape.named.iter().any(|it| it.is_required && self.is_empty(it.node, depth))
        });
    }

    /// False where it cannot tell. A refusal comes again if the node can occur.
    fn is_empty(&mut self, node: Node, depth: u32) -> bool {
        let (Ok(()), Some(deeper)) = (self.algebra.texts.work.spend(20), depth.checked_sub(1))
        else {
            return false;
        };
        self.values_of(node).is_ok_and(|values| {
            if values.atoms != Strings::NONE || !values.strings.is_empty() {
                return false;
            }
            let mut values = (*values).clone();
            self.drop_empty(&mut values, deeper);
            values.is_empty()
        })
    }
}
