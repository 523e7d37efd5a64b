package syntax

func (p *parser) noTypes() NodeID {
	p.fail(p.span(), "TypeScript and JSX are not parsed yet")
	return None
}
func (p *parser) scanJSXString(int) (Token, int)           { return tEOF, int(p.noTypes()) }
func (p *parser) jsxExpression() NodeID                    { return p.noTypes() }
func (p *parser) atOptionalParameter() bool                { return false }
func (p *parser) asExpression(NodeID) NodeID               { return p.noTypes() }
func (p *parser) atGenericArrowInJSX() bool                { return false }
func (p *parser) angleBracketed(mode) NodeID               { return p.noTypes() }
func (p *parser) typeSuffix(mode) bool                     { return false }
func (p *parser) atAngle() bool                            { return false }
func (p *parser) erasedTypeArguments()                     {}
func (p *parser) erasedTypeParameters()                    {}
func (p *parser) parameterAnnotation()                     {}
func (p *parser) variableAnnotation()                      {}
func (p *parser) annotation()                              {}
func (p *parser) thisParameter()                           {}
func (p *parser) heritageTypes()                           {}
func (p *parser) typeMember()                              {}
func (p *parser) memberMark()                              {}
func (p *parser) arrowTypeParameters() bool                { return false }
func (p *parser) atIndexSignature() bool                   { return false }
func (p *parser) gotModifier() bool                        { return false }
func (p *parser) gotTypeKeyword() bool                     { return false }
func (p *parser) gotInlineType() bool                      { return false }
func (p *parser) arrowReturnType(*group, Flags, mode) bool { return false }
func (p *parser) typedParameter() NodeID                   { return p.noTypes() }
func (p *parser) typedMember(*classState) NodeID           { return p.noTypes() }
func (p *parser) typedStatement(place) NodeID              { return p.noTypes() }
func (p *parser) importEquals(token, bool, place) NodeID   { return p.noTypes() }
func (p *parser) asTypeStatement(NodeID, place) NodeID     { return p.noTypes() }
func (p *parser) typedExport(token, place) NodeID          { return p.noTypes() }
func (p *parser) abstractClass(bool) NodeID                { return p.noTypes() }
func (p *parser) interfaceDeclaration(place) NodeID        { return p.noTypes() }
func (p *parser) declareType(NodeID, place)                {}
func (p *parser) exportType(string, place)                 {}

type deadEnd struct{}
