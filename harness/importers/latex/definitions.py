"""The commands that define macros and environments. Each reads its arguments from the stream."""

from collections.abc import Callable

from harness.importers.draft import refusal
from harness.importers.latex.macros import NO_VALUE, Macro, Macros, Parameter
from harness.importers.latex.tokens import Stream, Token, source_of, tokenize

# A macro that is extended by itself twice over doubles each time.
_MAX_EXTENDED_TOKENS = 2_000

# An environment whose opening code holds one of these takes its body as it stands, or drops it.
VERBATIM, COMMENT = "\\verbatim", "\\comment"

# The names defined, each with its meaning. An environment is two macros: see `environment_macro`.
Definitions = dict[str, Macro]
Reader = Callable[[Stream, Token, Macros], Definitions]


def environment_macro(edge: str, environment: str) -> str:
    """The name under which the code for \\begin or \\end of an environment is kept."""
    return f"{edge}{{{environment}}}"


def _classic_parameters(stream: Stream) -> list[Parameter]:
    digit = stream.optional_word()
    count = int(digit) if digit in set("123456789") else 0
    default = stream.optional()
    first = [] if default is None else [Parameter("optional", default)]
    return first + [Parameter()] * (count - len(first))


def _xparse_parameters(stream: Stream, command: Token) -> list[Parameter]:
    absent = [command._replace(text=NO_VALUE)]
    parameters = []
    with stream.only(stream.argument()):
        while letter := stream.argument():
            match source_of(letter):
                case "m":
                    parameters.append(Parameter())
                case "o":
                    parameters.append(Parameter("optional", absent))
                case "O":
                    parameters.append(Parameter("optional", stream.argument()))
                case "s":
                    parameters.append(Parameter("star", [command._replace(text="\\BooleanFalse")]))
    return parameters


def _parameters(stream: Stream, command: Token) -> list[Parameter]:
    if "Document" in command.text:
        return _xparse_parameters(stream, command)
    return _classic_parameters(stream)


def _command(stream: Stream, command: Token, macros: Macros) -> Definitions:
    stream.accept("*")
    name = stream.word()
    parameters = _parameters(stream, command)
    macro = Macro(stream.argument(), parameters)
    yields = command.text.lower().startswith("\\provide") and name in macros.defined
    return {} if yields else {name: macro}


def _environment(stream: Stream, command: Token, macros: Macros) -> Definitions:
    stream.accept("*")
    name = stream.word()
    parameters = _parameters(stream, command)
    opening = stream.argument()
    # From a \begin{minted} here to the \end{minted} in the closing code, all is one token.
    is_joined = any(token.text.startswith("\\begin{") for token in opening)
    closing = [] if is_joined else stream.argument()
    if is_joined or command.text == "\\lstnewenvironment":
        opening = [command._replace(text=VERBATIM)]
    return {
        environment_macro("\\begin", name): Macro(opening, parameters),
        environment_macro("\\end", name): Macro(closing),
    }


def _listing(stream: Stream, command: Token, macros: Macros) -> Definitions:
    """The declarations of fancyvrb, minted, tcolorbox and comment. Their settings are mere text."""
    option, name = stream.optional_word(), stream.word()
    if command.text == "\\newminted":
        name = option or f"{name}code"
    openings = {"\\excludecomment": [COMMENT], "\\includecomment": []}
    opening = [command._replace(text=text) for text in openings.get(command.text, [VERBATIM])]
    return {
        environment_macro("\\begin", name): Macro(opening),
        environment_macro("\\end", name): Macro([]),
    }


def _def(stream: Stream, command: Token, macros: Macros) -> Definitions:
    name = source_of(stream.single())
    parameters: list[Parameter] = []
    while (found := stream.single()) and (text := found[0].text) != "{":
        if text[0] == "#":
            parameters.append(Parameter())
        elif parameters and parameters[-1].form == "required":
            parameters[-1] = Parameter("delimited", delimiter=text)
        else:
            parameters.append(Parameter("literal", delimiter=text))
    body = stream.until("}", found[0]) if found else []
    if command.text in ("\\edef", "\\xdef"):
        # One level is enough for the usual purpose, which is to extend or save a macro.
        former = macros.defined[name].body if name in macros.defined else ()
        if sum(len(former) for token in body if token.text == name) > _MAX_EXTENDED_TOKENS:
            raise refusal(command.location, f"{name} grows past {_MAX_EXTENDED_TOKENS:,} tokens")
        body = [token for t in body for token in (former if t.text == name else [t])]
    return {name: Macro(body, parameters)}


def _let(stream: Stream, command: Token, macros: Macros) -> Definitions:
    name = source_of(stream.single()) if command.text == "\\let" else stream.word()
    stream.accept("=")
    original = stream.single() if command.text == "\\let" else stream.argument()
    return {name: macros.meaning(original[0])} if original else {}


def _operator(stream: Stream, command: Token, macros: Macros) -> Definitions:
    star = "*" if stream.accept("*") else ""
    name = stream.word()
    opening = tokenize(f"\\operatorname{star}{{", command.location.path)
    return {name: Macro([*opening, *stream.argument(), command._replace(text="}")])}


def _paired_delimiter(stream: Stream, command: Token, macros: Macros) -> Definitions:
    name = stream.word()
    has_body = command.text.endswith("X")
    parameters = _classic_parameters(stream) if has_body else [Parameter()]
    delimiters = stream.argument(), stream.argument()
    body = stream.argument() if has_body else [command._replace(text="#1")]
    return {name: Macro([t for t in body if t.text != "\\delimsize"], parameters, delimiters)}


def _for_each(reader: Reader, names: str) -> dict[str, Reader]:
    return {f"\\{name}": reader for name in names.split()}


READERS: dict[str, Reader] = {
    **_for_each(_command, "newcommand renewcommand providecommand DeclareRobustCommand"),
    **_for_each(_command, "NewDocumentCommand RenewDocumentCommand"),
    **_for_each(_command, "ProvideDocumentCommand DeclareDocumentCommand"),
    **_for_each(_environment, "newenvironment renewenvironment lstnewenvironment"),
    **_for_each(_listing, "DefineVerbatimEnvironment newminted newtcblisting"),
    **_for_each(_listing, "excludecomment includecomment"),
    **_for_each(_environment, "NewDocumentEnvironment RenewDocumentEnvironment"),
    **_for_each(_def, "def gdef edef xdef"),
    **_for_each(_let, "let NewCommandCopy LetLtxMacro"),
    **_for_each(_operator, "DeclareMathOperator"),
    **_for_each(_paired_delimiter, "DeclarePairedDelimiter DeclarePairedDelimiterX"),
}
