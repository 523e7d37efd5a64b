package typescript

import (
	"strconv"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file holds what standard and experimental decorators share, and auto-accessors.

// decoration is the part of a class that only a decorated one has.
type decoration struct {
	*analyze.DecoratedClass
	id syntax.NodeID
	// decorators is the list of the class's own.
	decorators syntax.NodeID
	// rewritten holds the members that are written anew: auto-accessors, and those with standard decorators.
	rewritten map[*syntax.PropertyView]*member
	// needsState reports that lowered code uses the variable State.
	needsState bool
	// privateNames holds those that lowering has added.
	privateNames map[string]bool
}

// A member is one that is written anew.
type member struct {
	*syntax.PropertyView
	id syntax.NodeID
	// index counts the members with standard decorators, in order. It is "" for any other.
	index string
	// storage is the private field behind an auto-accessor.
	storage string
	// isAssigned reports a public field that only the constructor makes, so the class must not define it.
	isAssigned bool
}

func (p *planner) findRewrittenMembers(c *class) {
	c.rewritten, c.privateNames = map[*syntax.PropertyView]*member{}, map[string]bool{}
	count := 0
	for id, n := range p.Tree.List(p.Tree.ClassBody(c.Body).Members) {
		m := &member{PropertyView: n.Property(), id: id}
		if m.Decorators != syntax.None && !p.settings.ExperimentalDecorators {
			m.index = strconv.Itoa(count)
			count++
		}
		if m.Op == syntax.Accessor {
			m.storage = p.newPrivateName(c, p.baseName(m))
		}
		if m.index != "" || m.storage != "" {
			c.rewritten[m.PropertyView] = m
		}
	}
}

// baseName returns a word to name a member's companions after.
func (p *planner) baseName(m *member) string {
	switch p.Tree.Kind(m.Key) {
	case syntax.PropertyName:
		return p.Tree.StringValue(m.Key)
	case syntax.PrivateName:
		return p.Tree.StringValue(m.Key)[1:]
	}
	return "value"
}

func (p *planner) newPrivateName(c *class, base string) string {
	name := "#" + base
	for n := 1; ; n++ {
		if _, isInSource := p.Tree.Names.Lookup(name); !isInSource && !c.privateNames[name] && name != "#constructor" {
			c.privateNames[name] = true
			return name
		}
		name = "#" + base + "$" + strconv.Itoa(n)
	}
}

// decorate plans a decorated class, once its fields have found their places.
func (p *planner) decorate(c *class) {
	for _, decorator := range p.Tree.List(c.decorators) {
		p.eraseDecorator(decorator)
	}
	for _, n := range p.Tree.List(p.Tree.ClassBody(c.Body).Members) {
		if m := c.rewritten[n.Property()]; m != nil && m.Kind == syntax.Field {
			p.rewriteField(c, m)
		} else if m != nil {
			p.rewriteMethod(c, m)
		}
	}
	if p.settings.ExperimentalDecorators {
		p.experimentalDecorators(c)
	} else {
		p.standardDecorators(c)
	}
}

func (p *planner) eraseDecorator(decorator *syntax.Node) {
	p.Edits.Erase(span(decorator.Start, p.afterSpace(decorator.End)))
}

// isDeclaration reports whether statements can stand before and after the class, and name it.
func (c *class) isDeclaration() bool { return c.Kind == syntax.ClassDecl && c.Name != syntax.None }

// state adds the class's variable, and text after it.
func (p *planner) state(c *class, text string) *planner {
	c.needsState = true
	return p.variable(c.State, edit.Nowhere).text(text)
}

// static adds the keyword, if the member has it.
func (p *planner) static(m *member) *planner {
	if m.Is(syntax.Static) {
		p.textAt("static ", m.Start)
	}
	return p
}

// rewriteField writes a field and what follows from it:
//
//	accessor a = 1;    #a = 1; get a() { return this.#a; } set a(value) { this.#a = value; }
func (p *planner) rewriteField(c *class, m *member) {
	isPrivate := p.Tree.Kind(m.Key) == syntax.PrivateName
	isMoved := c.fields != nil && !m.Is(syntax.Static)
	m.isAssigned = isMoved && !isPrivate && m.storage == "" && !p.settings.UseDefineForClassFields
	switch {
	case m.isAssigned:
		p.memberKey(c, m).text("() {}")
	case m.storage != "":
		p.static(m).textAt(m.storage, p.nodes[m.Key].Start)
	case isPrivate:
		p.static(m).memberKey(c, m).text("() {}" + c.gap).static(m).node(m.Key)
	default:
		p.static(m).memberKey(c, m)
	}
	if !isMoved && (m.Value != syntax.None || m.index != "") {
		p.text(" = ").initialValue(c, m)
	}
	p.text(";")
	if !isMoved && m.index != "" {
		p.text(c.gap).fieldInitializers(c, m)
	}
	if m.storage != "" {
		p.accessors(c, m)
	}
	p.replace(edit.Statement, m.Span)
}

func (p *planner) accessors(c *class, m *member) {
	p.text(c.gap).static(m).textAt("get ", m.Start).memberKey(c, m).text("() { return ").storage(c, m).text("; }")
	p.text(c.gap).static(m).textAt("set ", m.Start)
	if m.Is(syntax.Computed) || m.index != "" && p.Tree.Kind(m.Key) == syntax.PrivateName {
		p.text("[").savedKey(c, m).text("]")
	} else {
		p.node(m.Key)
	}
	p.text("(value) { ").storage(c, m).text(" = value; }")
	if m.index != "" && p.Tree.Kind(m.Key) == syntax.PrivateName {
		p.text(c.gap).privateGetter(c, m, "get.call(this)").text(c.gap).privateSetter(c, m)
	}
}

// storage adds the field behind an auto-accessor. A static one is the class's, also when a subclass reads it.
func (p *planner) storage(c *class, m *member) *planner {
	switch {
	case m.Is(syntax.Static) && c.OwnName != 0 && p.Name(c.OwnName) != "value":
		p.variable(c.OwnName, m.Start)
	case m.Is(syntax.Static) && c.decorators != syntax.None && !p.settings.ExperimentalDecorators:
		p.state(c, ".original")
	default:
		p.text("this")
	}
	return p.text("." + m.storage)
}

// memberKey adds the key of a rewritten member, where it is first needed.
func (p *planner) memberKey(c *class, m *member) *planner {
	switch {
	case m.index != "":
		return p.text("[").noteMember(c, m).text("]")
	case m.Is(syntax.Computed):
		return p.text("[").savedKey(c, m).text(" = ").node(m.Key).text("]")
	}
	return p.node(m.Key)
}

// savedKey adds the place where a key is kept, so that it is evaluated once.
func (p *planner) savedKey(c *class, m *member) *planner {
	if m.index != "" {
		return p.state(c, ".members["+m.index+"].key")
	}
	position := 0
	for id := range p.Tree.List(p.Tree.ClassBody(c.Body).Members) {
		if id == m.id {
			break
		}
		position++
	}
	return p.state(c, ".key"+strconv.Itoa(position))
}

// keyValue adds a member's key as an expression.
func (p *planner) keyValue(m *syntax.PropertyView) *planner {
	if kind := p.Tree.Kind(m.Key); kind == syntax.PropertyName || kind == syntax.PrivateName {
		return p.textAt(syntax.Quote(p.Tree.StringValue(m.Key)), p.nodes[m.Key].Start)
	}
	return p.node(m.Key)
}

// named adds a function or a class so that it gets a name, if it has none:
//
//	{ "name": class {} }["name"]
func (p *planner) named(value syntax.NodeID, name string) *planner {
	if name == "" || name == "__proto__" || !p.IsAnonymous(value) && p.Tree.Kind(value) != syntax.ClassDecl {
		return p.node(value)
	}
	return p.text("{ ").key(name, edit.Nowhere).text(": ").node(value).text(" }").member(name, edit.Nowhere)
}

// classNameOf returns the name that a class has, or takes from the code around it.
func (p *planner) classNameOf(c *class) string {
	switch {
	case c.Name != syntax.None:
		return p.Tree.StringValue(c.Name)
	case c.Kind == syntax.ClassDecl:
		return "default"
	}
	// A node comes after its children, so the first one that holds the class is its parent.
	for i := int(c.id) + 1; i < len(p.nodes); i++ {
		if n := &p.nodes[i]; n.Contains(c.Span) && n.Kind != syntax.Paren && n.Kind != syntax.Cast {
			return p.nameGivenBy(n)
		}
	}
	return ""
}

func (p *planner) nameGivenBy(parent *syntax.Node) string {
	name := syntax.None
	switch parent.Kind {
	case syntax.ExportDefault:
		return "default"
	case syntax.Declarator:
		name = parent.Declarator().Target
	case syntax.Assign, syntax.Default:
		name = parent.Assign().Target
	case syntax.Property, syntax.Field:
		if !parent.Is(syntax.Computed) {
			return p.Tree.StringValue(parent.Property().Key)
		}
	}
	if p.Tree.Kind(name) != syntax.Identifier {
		return ""
	}
	return p.Tree.StringValue(name)
}

// surround puts the statements of a decorated class around it. begin adds the value of its state, and end
// the statements that follow, each after a gap. A class that is no declaration gets an arrow to hold them:
//
//	((_class) => { _class.class = class {}; …; return _class.class; })({})
func (p *planner) surround(c *class, begin func(), end func(gap string)) {
	if c.isDeclaration() {
		gap := p.gapAround(c)
		end(gap)
		after := append([]edit.Piece(nil), p.pieces...)
		p.pieces = p.pieces[:0]
		if c.needsState {
			p.textAt("const ", c.Start).state(c, " = ")
			begin()
			p.text(";" + gap)
		}
		p.pieces = append(p.node(c.id).pieces, after...)
		p.replace(edit.Statement, c.Span)
		return
	}
	open, shut := "", ""
	if p.wordAt(p.tokenBefore(c.Start)) == "new" {
		open, shut = "(", ")"
	}
	p.textAt(open+"((", c.Start).state(c, ") => { ").state(c, ".written = ").named(c.id, p.classNameOf(c)).text(";")
	end(" ")
	p.text(" return ").state(c, ".written; })(")
	begin()
	p.text(")"+shut).replace(edit.Expression, c.Span)
}

// gapAround returns what separates the statements that stand for a declaration.
func (p *planner) gapAround(c *class) string {
	if gap := p.lineBreakBefore(c.End - 1); gap != "" {
		return gap
	}
	return "\n"
}

// classVariable adds what holds the class in the statements that follow it.
func (p *planner) classVariable(c *class) *planner {
	if c.isDeclaration() {
		return p.variable(p.SymbolOf(c.Name), p.nodes[c.Name].Start)
	}
	return p.state(c, ".written")
}

// prependMembers puts the pieces so far at the start of the class's body.
func (p *planner) prependMembers(c *class) {
	brace := span(p.nodes[c.Body].Start, p.nodes[c.Body].Start+1)
	p.pieces = append([]edit.Piece{edit.Source(brace)}, p.pieces...)
	p.replace(edit.Expression, brace)
}
