"""Random texts of each sort.

In a form, `$N` is a number, `$Z` an integer, `$s` a small integer, `$R` a residue,
`$C` a condition, `$S` a set and `$L` a list. `#` is a new bound variable, which `$N'` and the
like may mention.
"""

import re
from dataclasses import dataclass, replace
from random import Random

Forms = dict[str, list[str]]


def forms(**texts: str) -> Forms:
    return {sort: [form.strip() for form in text.split(";")] for sort, text in texts.items()}


def merged(*every: Forms) -> Forms:
    return {sort: [x for one in every for x in one.get(sort, [])] for sort in "NZRCSL"}


ARITHMETIC = forms(
    N="""$Z; $N + $N; $N - $N; $N*$N; $N/$N; $N/2; -$N; $N**2; $N**3; $N**$s; $N % $N; abs($N);
    min($N, $N); max($N, $N); $N if $C else $N; sqrt($N); sqrt($N**2); $N**(1/3); $N**(-1/2)""",
    Z="""$Z + $Z; $Z - $Z; $Z*$Z; -$Z; $Z**2; $Z % $Z; $Z % 3; $Z % -2; $Z % 12; floor($N);
    ceiling($N); sign($N); $Z if $C else $Z""",
    C="""$N == $N; $N != $N; $N < $N; $N <= $N; $N > $N; $Z >= $Z; $Z == $Z; $N < $N <= $N;
    $C and $C; $C or $C; not $C; implies($C, $C); iff($C, $C); $Z % 6 == 1""",
)
BINDERS = forms(
    N="""Sum($N', (#, $s, $s)); Product($N', (#, $s, $s)); Max($N', (#, $s, $s));
    Min($N', (#, $s, 3)); Sum($N', (#, primes($s, 7)))""",
    Z="Count($C', (#, $s, $s)); Count($C', (#, primes(1, $s + 4))); Sum($Z', (#, 0, $s))",
    C="""ForAll($C', (#, $s, $s)); Exists($C', (#, $s, $s)); ForAll($C', (#, -1, 2));
    Exists($C', (#, primes($s, 7))); ForAll($C', (#, primes(1, $s + 3)));
    ForAll($C' or $N' < i, (#, $s, 2), (i, #, 2)); Exists($C' and $Z' == i, (#, 0, 2), (i, $s', 2));
    Exists($C', (#, $s/2, $s + 1/2))""",
)
COLLECTIONS = forms(
    N="""sum($S); sum($L); prod($S); prod($L); max($S); min($L); $L[$s]; $S[$s]; $L[0]; $S[0];
    Sum($N', (#, $L)); Product($N', (#, $S)); Max($N', (#, $S)); Min($N', (#, $L))""",
    Z="len($S); len($L); Count($C', (#, $S)); Count($C', (#, $L))",
    C="""$N in $S; $N not in $S; $Z in $L; $S == $S; $S != $S; $L == $L; $L != $L;
    ForAll($C', (#, $S)); Exists($C', (#, $L)); Exists($C', (#, $S));
    ForAll($N' <= i, ((#, i), [[$s, $Z], [$s, $N]]))""",
    S="""{$N, $N}; {$Z, $Z, $Z}; $S | $S; $S & $S; $S - $S; integers($s, $s); primes($s, $s + 6);
    divisors($Z); divisors(abs($s) + 4); primefactors($Z); {$N' for # in $S}; $S if $C else $S;
    {$Z' for # in $L if $C'}; {# + i for # in $S for i in $S' if # != i}""",
    L="""[$N, $N]; [$Z]; [$Z, $N, $Z]; join($L, $L); digits($Z); digits(abs($Z), $s + 3);
    [$N' for # in $L]; [# for # in $S if $C']; $L if $C else $L""",
)
NUMBER_THEORY = forms(
    N="""harmonic($s); harmonic($N); bernoulli($Z); binomial($N, $s); mangoldt($Z); factorial($N);
    chebyshev_theta($N); chebyshev_psi($N); gcd($N, $N); totient($N)""",
    Z="""gcd($Z, $Z); lcm($Z, $Z); gcd($Z, $Z, $Z); mod_inverse($Z, $Z); mod_inverse($Z, 7);
    multiplicity($Z, $N); multiplicity(2, $Z); totient($Z); divisor_sigma($Z); mobius($Z);
    divisor_sigma($Z, $s); divisor_count($Z); liouville($Z); primenu($Z); primeomega($Z);
    primepi($N); prime($Z); nextprime($N); fibonacci($Z); factorial($s); binomial($Z, $Z);
    abs($Z) + 1; $Z**2 + 7; $Z**(60 + $s) % $Z; factorial(20 + $s) % (23 + $s);
    fibonacci(90*$s) % $Z; (2**$s + $Z) % $Z; Product($Z', (#, 1, 30 + $s)) % (31 + $s);
    (2**(53 + $s) + $Z) % 7; binomial(60 + $s, 30) % 11; (3**40 + $Z) - 3**40""",
    C="isprime($Z); isprime($N); not isprime($Z); isprime(2**31 + $Z)",
)
SPECIAL = forms(
    N="""besselj($N, $N); besseli($N, $N); bessely($N, $N); besselk($N, $N); lambertw($N);
    erfinv($N/3); lowergamma($N, $N); uppergamma($N, $N); hyp2f1($s, $s/2, $N, $N); $N/2;
    log($N); exp($N)""",
)
RESIDUES = forms(
    R="""$R + $R; $R - $Z; $Z*$R; $R*$R; $R/$R; $Z/$R; $R/2; -$R; $R**2; $R**$s; $R**$R; $R**101;
    $R**-1; $R**($s - 2); $R if $C else $R; Sum($R', (#, 1, 3));
    Product($R' + #, (#, 0, abs($s)))""",
    Z="floor($R); $R % 2; abs($R); max($R, $Z); gcd($R, 6); 2**$R; $Z + $Z",
    N="$Z; floor($R)/2",
    C="""$R == $R; $R != $R; $R == $Z; $Z != $R; $R == 1/2; $R < $R; $R <= $Z; $C and $C; $C or $C;
    implies($C, $C); Exists($R' == #**2, (#, 0, 6)); $R in {$Z, $Z}; $Z in {$R, $R};
    len({$R, $R, $R}) == 2; [$R, $R] == [$Z, $R]; sum([$R, $R]) == $Z;
    $R in {$R} | {$Z}; $R in join([$Z], [$R]); $R in ({$R} if $C else integers(5, 6))""",
)
_CONSTANTS = forms(
    N="0; 1; 2; -1; 1/2; -3/2; 0.25",
    Z="0; 1; 2; 3; -1; -2; 6",
    s="0; 1; 2; 3; -1",
    S="{0, 2}; {-1, 1, 3}; {1/2}",
    L="[1, 0, 1]; [2]",
)
_NARROWER = {"N": "NZs", "Z": "Zs"}


@dataclass(frozen=True)
class Grammar:
    rng: Random
    forms: Forms
    names: dict[str, str]  # the sort of each variable

    def draw(self, sort: str, depth: int) -> str:
        rng = self.rng
        if sort == "C" and depth <= 0:
            return self.fill(f"($N {rng.choice(['<', '<=', '==', '!=', '>'])} $Z)", 0)
        if depth > 0 and self.forms.get(sort) and (sort == "C" or rng.random() < 0.8):
            return f"({self.fill(rng.choice(self.forms[sort]), depth - 1)})"
        names = [name for name, its in self.names.items() if its in _NARROWER.get(sort, sort)]
        is_named = names and (sort == "R" or rng.random() < 0.7)
        leaf = rng.choice(names if is_named else _CONSTANTS[sort])
        return leaf if leaf.isalnum() else f"({leaf})"

    def fill(self, form: str, depth: int) -> str:
        # Now and then it hides another variable.
        bound = self.rng.choice("jkkx")
        sort = "N" if re.search(r"# in|\(#, (\$[SL]|i)", form) else "s"
        inner = replace(self, names=self.names | {bound: sort})

        def drawn(found: re.Match) -> str:
            return (inner if found[2] else self).draw(found[1], depth)

        return re.sub(r"\$(\w)(')?", drawn, form.replace("#", bound))
