"""Random numbers, finite sets and propositions, each of which may hold the others."""

from benchmarks.lean_oracle import terms
from benchmarks.lean_oracle.terms import FINS, TOWER, Form, N, Q, Scope, Z
from benchmarks.lean_oracle.writing import Text

RELATIONS = ("=", "≠", "<", "≤", ">", "≥")
_INDICES = "ijk"
_FORMS = {  # the weight of each, and the type that must be admitted
    terms.arithmetic: (48, None),
    terms.power: (9, N),
    terms.ascription: (9, None),
    terms.extremum: (3, None),
    terms.projection: (1, None),
    terms.arrow: (7, N),
    terms.application: (7, N),
    terms.rounding: (3, N),
    terms.factorial: (1, N),
    terms.of_list: (1, N),
    terms.negation: (5, Z),
    terms.absolute: (4, Z),
    terms.inverse: (3, Q),
}


def number(s: Scope) -> Text:
    if s.depth <= 0:
        return terms.leaf(s)
    if s.admits(N) and s.chance(0.12):
        return s.weighted({_big_operator: 5, _conditional: 3, _card: 1, _local_number: 2})(s)
    fitting = {form: n for form, (n, need) in _FORMS.items() if need is None or s.admits(need)}
    return s.weighted(fitting)(s, number)


def _local_number(s: Scope) -> Text:
    return terms.local(s.inside(), number, s.some_type(), number)


def _conditional(s: Scope) -> Text:
    head = f"if {proposition(s.shallow(s.top)).text} then {number(s.inside()).text} else"
    return s.write.binder(head, number(s.inside()))


def _card(s: Scope) -> Text:
    members = _finset(s, s.pick(N, N, Z))
    return s.write.field(members, "card") if s.chance(0.7) else s.write.call("Finset.card", members)


def _big_operator(s: Scope) -> Text:
    symbol, type_ = s.pick(*"∑∑∏"), s.pick(N, N, N, FINS[0], Z if s.admits(Z) else N)
    name, inner = s.inside().bind(type_, _INDICES)
    if type_ in FINS:
        return s.write.binder(f"{symbol} {s.write.typed(name, type_)},", number(inner), 67)
    return s.write.binder(f"{symbol} {name} ∈ {_finset(s, type_).text},", number(inner), 67)


def _finset(s: Scope, type_: str) -> Text:
    if s.chance(0.15):
        return _filtered(s, type_)
    end = Text(s.pick(*"23345")) if s.chance(0.75) else number(s.shallow(type_))
    if type_ == N and s.chance(0.6):
        return s.write.call("Finset.range", end)
    start = Text(s.pick(*"0112"))
    if type_ == Z:
        start = s.pick(Text("-2", 75), s.write.ascribed(start, Z))
    return s.write.call(s.pick("Finset.Icc", "Finset.Icc", "Finset.Ico"), start, end)


def _filtered(s: Scope, type_: str) -> Text:
    name, inner = s.shallow(type_).bind(type_, _INDICES)
    test = Text(f"fun {name} {s.write.spell('=>')} {_comparison(inner).text}", 0)
    if s.chance(0.5):
        return s.write.field(_finset(s, type_), "filter", test)
    return s.write.call("Finset.filter", test, _finset(s, type_))


def proposition(s: Scope) -> Text:
    atoms = {_comparison: 12, _divisibility: 1, _congruence: 2, _parity: 1}
    if s.depth <= 1:
        return s.weighted(atoms)(s)
    others = {_connective: 12, _not: 3, _bounded: 9, _named: 4, _collections: 2, _boolean: 2}
    return s.weighted(atoms | others)(s)


def _comparison(s: Scope) -> Text:
    return s.write.infix(number(s), s.pick(*RELATIONS), number(s.inside()))


def _divisibility(s: Scope) -> Text:
    type_ = s.pick(N, Z, s.top)
    return s.write.infix(number(s.shallow(type_)), "∣", number(s.inside(type_)))


def _congruence(s: Scope) -> Text:
    type_, word = s.pick((N, "MOD"), (Z, "ZMOD"))
    left, right = (s.write.at(51, number(s.inside(type_))).text for _ in range(2))
    modulus = s.pick("2", "3", number(s.shallow(type_)).text)
    return Text(f"{left} ≡ {right} [{word} {modulus}]", 50)


def _parity(s: Scope) -> Text:
    return s.write.call(s.pick("Even", "Odd"), number(s.inside(s.pick(N, Z, s.top))))


def _connective(s: Scope) -> Text:
    return s.write.infix(proposition(s.inside()), s.pick(*"∧∨→↔"), proposition(s.inside()))


def _not(s: Scope) -> Text:
    return s.write.prefix("¬" + s.write.gap(), proposition(s.inside()), 1024, 40)


def _bounded(s: Scope) -> Text:
    type_ = s.pick(N, N, N, Z, FINS[0], FINS[1])
    name, inner = s.inside().bind(type_, _INDICES)
    if type_ in FINS:
        binder = s.pick("{}", "({})").format(s.write.typed(name, type_))
    elif type_ == N and s.chance(0.5):
        binder = f"{name} {s.write.spell(s.pick(*'<≤'))} {s.pick(*'2345')}"
    elif s.chance(0.2):
        binder = f"{name} ∈ {terms.items(s.inside(type_), number).text}"
    else:
        binder = f"{name} ∈ {_finset(s, type_).text}"
    return s.write.binder(f"{s.pick(*'∀∃')} {binder},", proposition(inner))


def _collections(s: Scope) -> Text:
    equality = s.pick(*"=≠")
    match s.pick("pairs", "lists", "list", "finset"):
        case "pairs":
            left, right = (terms.pair(s, number, s.top, N) for _ in range(2))
            return s.write.infix(left, equality, right)
        case "lists":
            return s.write.infix(terms.items(s, number), equality, terms.items(s, number))
        case "list":
            return s.write.infix(number(s.inside()), s.pick(*"∈∉"), terms.items(s, number))
    type_ = s.pick(N, Z)
    return s.write.infix(number(s.shallow(type_)), s.pick(*"∈∉"), _finset(s, type_))


def _boolean(s: Scope) -> Text:
    test = _bool(s)
    return test if s.chance(0.3) else s.write.infix(test, "=", Text(s.pick("true", "false")))


def _bool(s: Scope) -> Text:
    match s.pick("test", "decide", *(["join", "not"] if s.depth > 1 else [])):
        case "test":
            return s.write.infix(number(s.inside()), s.pick("==", "!="), number(s.inside()))
        case "decide":
            return s.write.call("decide", _comparison(s.inside()))
        case "join":
            return s.write.infix(_bool(s.inside()), s.pick("&&", "||"), _bool(s.inside()))
    return s.write.prefix("!", _bool(s.inside()), 1024, 40)


def variable_type(s: Scope) -> str:
    first, second = (s.pick(*filter(s.admits, TOWER)) for _ in range(2))
    return s.weighted({s.some_type(): 18, f"{first} × {second}": 1, f"List {first}": 1})


def _named(s: Scope) -> Text:
    return named(s.inside(), proposition, "∀∃")


def named(s: Scope, body: Form, quantifiers: str = "∀") -> Text:
    """A proposition about one more variable, which has a single value."""
    type_ = variable_type(s)
    if s.chance(0.45):
        return terms.local(s, number, type_, body)
    name, inner = s.bind(type_)
    quantifier, binder = s.pick(*quantifiers), s.write.typed(name, type_)
    binder = s.pick(binder, f"({binder})", name if type_ in TOWER else binder)
    equation = s.write.infix(Text(name), "=", terms.value(s, number, type_))
    claim = s.write.infix(equation, "→" if quantifier == "∀" else "∧", body(inner))
    return s.write.binder(f"{s.write.spell(quantifier)} {binder},", claim)
