"""The public API, gathered in one module that `harness` loads on first use."""

# ruff: noqa: F401
# mypy: implicit-reexport
from harness.api import maths as _maths
from harness.api.arrays import Array, Operand, array, concatenate, stack
from harness.api.big_o import big_o
from harness.api.case import Case, costly
from harness.api.discrete.groups import Element, Group
from harness.api.discrete.information import (
    entropy,
    f_divergence,
    kl_divergence,
    mutual_information,
    squared_hellinger,
    total_variation,
)
from harness.api.discrete.structures import Map, StepFunction, step_integral
from harness.api.discrete.variables import (
    Kernel,
    Variable,
    average,
    conditioned,
    copies,
    kernel,
    law,
    push,
    together,
    uniform,
    with_law,
)
from harness.api.enclosures import estimate
from harness.api.limits import diverges, tends_to
from harness.api.linalg import (
    Space,
    adjoint,
    det,
    eigvalsh,
    expm,
    inv,
    logdet,
    matrix_function,
    matrix_power,
    norm,
    opnorm,
    singular_values,
    solve,
)
from harness.api.maths import (
    EulerGamma,
    cumsum,
    defined,
    diag,
    equal,
    eye,
    inf,
    logsumexp,
    maximum,
    minimum,
    ones,
    outer,
    pi,
    sqrt,
    trace,
    where,
    xlogx,
    xlogy,
    zeros,
)
from harness.api.probability import frequency, multinomial, probability, samples, signs
from harness.api.quadrature import gauss_hermite, gauss_legendre, gaussian_mean, integral
from harness.api.relations import Relation, Relations, iff, implies
from harness.api.solvers import minimize, root
from harness.language import functions as _functions

# Python has its own `abs`, `min` and `max`, and arrays are real.
for _name in _functions.NAMED.keys() - {"abs", "min", "max", "re", "im", "conj"}:
    globals().setdefault(_name, _maths.function_on_arrays(_name))
