//! The `definitions` of a DMN file, in the JSON form that `docs/details/dmn.md` describes.

use serde_json::{Value as Json, json};

use super::camunda;
use super::file::{File, is_a_drawing, merged, sparse};
use super::logic::Reader;
use super::xml::{self, Element};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::notes::Notes;
use crate::base::words::quoted;

pub fn read(file: &File, files: &[File], notes: &mut Notes) -> Result<Json> {
    limits::DECISIONS.check(file.nodes.len(), "")?;
    let mut reader = Reader { file, notes, owner: String::new() };
    let mut lists: [Vec<Json>; 4] = Default::default();
    for (element, name) in file.nodes.iter().filter(|(element, _)| !is_a_drawing(*element)) {
        reader.owner.clone_from(name);
        let links = |tags: &[&'static str]| -> Json {
            let own = tags.iter().flat_map(|tag| xml::children(*element, tag));
            own.flat_map(|link| link.descendants()).filter_map(|link| file.target(link, files)).collect()
        };
        let variable = xml::child(*element, "variable");
        let description =
            ["description", "question"].into_iter().find_map(|tag| xml::content(xml::child(*element, tag)?));
        let opening = sparse([
            ("name", json!(name)),
            ("id", element.attribute("id").into()),
            ("variable", variable.and_then(xml::name).filter(|own| own != name).into()),
            ("description", description.into()),
            ("requires", links(&["informationRequirement", "knowledgeRequirement"])),
        ]);
        let (list, rest) = match element.tag_name().name() {
            "inputData" => (0, sparse([("type", file.type_of(variable))])),
            "decision" => (1, reader.with_variable(*element)?),
            "businessKnowledgeModel" => (2, reader.knowledge(*element)?),
            _ => {
                let result = file.result_type(variable).unwrap_or_else(|| file.type_of(variable));
                let parts = [
                    ("inputs", &["inputData", "inputDecision"][..]),
                    ("outputs", &["outputDecision"]),
                    ("encapsulated", &["encapsulatedDecision"]),
                ];
                (3, merged(sparse([("type", result)]), sparse(parts.map(|(key, tags)| (key, links(tags))))))
            }
        };
        if list == 1 && xml::name(*element).is_some_and(|own| own != name) {
            reader.notes.add(format!("Two decisions have one name, so the second is called {}.", quoted(name)));
        }
        lists[list].push(merged(opening, rest));
    }
    let is_a_model =
        |import: &Element| import.attribute("importType").is_none_or(|kind| kind.to_uppercase().contains("DMN"));
    let import = |import: Element| json!({"name": xml::name(import).unwrap_or_default(), "namespace": import.attribute("namespace")});
    let [inputs, decisions, knowledge, services] = lists;
    let opening = sparse([
        ("name", xml::name(file.root).into()),
        ("namespace", file.namespace.into()),
        (
            "meta",
            xml::child(file.root, "description").and_then(xml::content).map(|text| json!({"description": text})).into(),
        ),
        ("imports", xml::children(file.root, "import").filter(is_a_model).map(import).collect()),
        ("types", xml::children(file.root, "itemDefinition").map(|item| item_definition(item, file)).collect()),
        ("inputs", inputs.into()),
    ]);
    let mut model = merged(
        merged(opening, json!({"decisions": decisions})),
        sparse([("knowledge", knowledge.into()), ("services", services.into())]),
    );
    if file.is_camunda {
        camunda::settle_types(&mut model, notes);
    }
    Ok(model)
}

fn item_definition(item: Element, file: &File) -> Json {
    let base = match xml::child(item, "typeRef") {
        _ if xml::child(item, "functionItem").is_some() => json!("function"),
        Some(reference) => file.type_named(&xml::content(reference).unwrap_or_default(), reference),
        None => file.type_of(Some(item)),
    };
    sparse([
        ("name", xml::name(item).unwrap_or_default().into()),
        ("type", base),
        ("fields", xml::children(item, "itemComponent").map(|field| item_definition(field, file)).collect()),
        ("values", xml::child(item, "allowedValues").and_then(xml::feel).into()),
        ("list", (item.attribute("isCollection") == Some("true")).into()),
        ("constraint", xml::child(item, "typeConstraint").and_then(xml::feel).into()),
    ])
}
