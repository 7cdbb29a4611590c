// Two ESLint rules about the names of properties and globals. Both ask TypeScript what a name means.

import { createRequire } from "node:module";
import ts from "typescript";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** MDN's data by name, then by owner: "Array" for `at`, "AbortSignal." for its static `timeout`, "" for a global. */
const FEATURES = new Map();
for (const [owner, { __compat, ...members }] of Object.entries({ ...api, ...javascript.builtins })) {
  const add = (name, where, data) => FEATURES.set(name, { ...FEATURES.get(name), [where]: data });
  add(owner, "", __compat);
  for (const [name, member] of Object.entries(members)) {
    if (name !== owner) add(name.replace(/_static$/, ""), name.endsWith("_static") ? `${owner}.` : owner, member.__compat);
  }
}

const compare = (one, other) => one.replace("≤", "").localeCompare(other, "en", { numeric: true });

function hasIt({ support }, [browser, version]) {
  const reached = (since) => Boolean(since) && compare(since, version) <= 0;
  return [support[browser] ?? []]
    .flat()
    .some((span) => !span.flags && !span.prefix && !span.alternative_name && reached(span.version_added) && !reached(span.version_removed));
}

/** The names of a type and of all that it extends. `ArrayConstructor` counts as `Array`. */
function lineage(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name.replace(/^Readonly|Constructor$/g, ""), ...bases.flatMap(lineage)];
}

const declared = new WeakMap();

/** Every property name that the scripts and `page.d.ts` declare, and every one that the browser does. */
function namesIn(program) {
  if (declared.has(program)) return declared.get(program);
  const names = { ours: new Set(), browser: new Set() };
  for (const file of program.getSourceFiles()) {
    const found = program.isSourceFileDefaultLibrary(file) ? names.browser : names.ours;
    (function visit(node) {
      if (ts.isClassElement(node) || ts.isTypeElement(node) || ts.isObjectLiteralElement(node)) found.add(node.name?.text);
      if (ts.isAssignmentExpression(node) && node.left.expression?.kind === ts.SyntaxKind.ThisKeyword) found.add(node.left.name?.text);
      ts.forEachChild(node, visit);
    })(file);
  }
  return declared.set(program, names).get(program);
}

/** Calls `check` with the name in each `object.name` and `{ name } = object`, and the object's type. */
function eachMember({ sourceCode: { parserServices } }, check) {
  const checker = parserServices.program.getTypeChecker();
  const visit = (name, object) => check(name, checker.getApparentType(parserServices.getTypeAtLocation(object)), object);
  return {
    "MemberExpression[computed=false][property.type=Identifier]": (node) => visit(node.property, node.object),
    "ObjectPattern > Property[computed=false][key.type=Identifier]": (node) => visit(node.key, node.parent),
  };
}

/** Nothing newer than the browsers that are its first option, but for the names that are its second. */
const supported = {
  meta: { schema: [{ type: "object" }, { type: "array" }] },
  create(context) {
    const { ours } = namesIn(context.sourceCode.parserServices.program);

    // Where the owner is not known, it is enough that one of the name's owners is old enough.
    function check(node, owners) {
      if (context.options[1].includes(node.name)) return;
      const all = FEATURES.get(node.name) ?? {};
      const known = owners.flatMap((owner) => (Object.hasOwn(all, owner) ? [all[owner]] : []));
      const features = known.length || ours.has(node.name) ? known : Object.values(all);
      const lacking = Object.entries(context.options[0]).find((browser) => !features.some((each) => hasIt(each, browser)));
      if (features.length && lacking) context.report({ node, message: `${lacking.join(" ")} has no ${node.name}.` });
    }

    return {
      ...eachMember(context, (name, type, object) => isKeyedByTemplate(object) || check(name, [`${object.name}.`, ...lineage(type)])),
      "Program:exit"() {
        const { through, variables } = context.sourceCode.scopeManager.globalScope;
        for (const { identifier } of [...through, ...variables.flatMap((each) => each.references)]) check(identifier, ["", "Window"]);
      },
    };
  },
};

/** Whether this is a `dataset` or a form's `elements`, or a pattern that takes one apart. */
const isKeyedByTemplate = (node) =>
  ["dataset", "elements"].includes((node.type === "ObjectPattern" ? node.parent.init : node)?.property?.name);

/** tsc lets any name be read from a parameter that has no type. This refuses one that nothing has. */
const known = {
  create(context) {
    const { ours, browser } = namesIn(context.sourceCode.parserServices.program);
    return eachMember(context, (node, type, object) => {
      if (type.getProperty(node.name) || isKeyedByTemplate(object) || ours.has(node.name) || browser.has(node.name)) return;
      context.report({ node, message: `Nothing has a property ${node.name}. If the server sends it, add it to page.d.ts.` });
    });
  },
};

export default { rules: { known, supported } };
