:- encoding(utf8).
:- module(catalogue, []).
:- use_module(tables/clauses).
:- use_module(tables/commands).
:- use_module(tables/fields).
:- use_module(tables/keywords).
:- use_module(tables/results).

/** <module> Everything that is built in, with its help, for editors */

answer(tables, object(Tables)) :-
    findall(Table-Row, row(Table, Row), Rows),
    group_pairs_by_key(Rows, Tables).

row(commands, [Name, Group, Labels, Help]) :- builtin(Name, Group, Labels, Help).
row(options, [Order, Option, Help]) :- order_option(Order, Option, Help).
row(messages, [Type, Label, Help]) :- message_type(Type, Label-_, _, Help).
row(shapes, [Shape, Labels, Help]) :- mark_shape(Shape, Takes, _, Help), pairs_keys(Takes, Labels).
row(colours, Colour) :- mark_colour(Colour).
row(gamestate, [Name, Help]) :- gamestate(Name, _, Help).
row(properties, [Name, Help]) :- property(Name, _, _, Help).
row(fields, [Shape, Name, Text, Help]) :- field(Shape, Name, Kind, Help), ( shape_text(Kind, Text) -> true ; Text = plain ).
row(fields, [Shape, Name, plain, Help]) :- result_field(Shape, Name, _, Help).
row(gives, [Name, Text]) :- gamestate(Name, Kind, _), shape_text(Kind, Text).
row(sections, [Name, Help]) :- section_type(Name, Help).
row(clauses, [Name, Help]) :- clause_type(Name, _, _, _, _, Help).
row(keywords, [Word, Rule, Usage, Help]) :- keyword(Words, Rule, Usage, Help), member(Word, Words).
row(waiting, Name) :- waiting_command(Name).
row(acting, Name) :- command(Name, Group, _, _, impure, _, _), Group \== chance.
row(innate, Name) :- innate_belief(Name, _, _).

%   The kinds that lead to fields, which their help lists.
shape_text(list(Shape), Text) :- !, shape_text(Shape, Shape), atom_concat('list of ', Shape, Text).
shape_text(Shape, Shape) :- once(( field(Shape, _, _, _) ; result_field(Shape, _, _, _) )).
