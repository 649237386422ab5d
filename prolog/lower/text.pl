:- encoding(utf8).
:- module(lower_text, [text_chain/3, in_order/3]).
:- use_module('../ast').
:- use_module('../infer/kinds').
:- use_module('../tables/commands').

/** <module> Joined text: `'a' + X + 'b' + Y` is one call, which must give what three additions would

An addition writes its two operands as text before the next operand is evaluated. The one call writes them all at
the end, so an operand that a later one may change is written where it stands.
*/

%!  text_chain(+Left, +Right, -Operands) is semidet.
%   Left + Right adds to text that is itself joined. Operands start where the sum is first known to be text.
text_chain(Left, Right, Operands) :-
    joined(Left, _, _),
    phrase(operands(Left), Operands, [Right]).

operands(Typed) --> { joined(Typed, Left, Right) }, !, operands(Left), [Right].
operands(Typed) --> [Typed].

%   The first operand is written only after the second is evaluated. Where that may show, they stay a pair.
joined(typed(_, binary(_, +, Left, Right), string), Left, Right) :-
    \+ ( changeable(Left), may_change(Right) ).

%!  in_order(+Operands, +Values, -Arguments) is det.
in_order(Operands, Values, Arguments) :- in_order(Operands, Values, Arguments, _).

in_order([], [], [], unchanged).
in_order([Operand|Operands], [Value|Values], [Argument|Arguments], FromHere) :-
    in_order(Operands, Values, Arguments, Later),
    ( Later == changed, changeable(Operand) -> Argument = call(runtime(text), [Value]) ; Argument = Value ),
    ( Later == unchanged, \+ may_change(Operand) -> FromHere = unchanged ; FromHere = changed ).

changeable(typed(_, _, Kind)) :- \+ scalar(Kind).

may_change(Typed) :-
    node(Typed, command(_, name(_, Name), _, _, Target)),
    ( Target = builtin(_, _) -> command(Name, _, _, _, impure, _, _) ; true ).
