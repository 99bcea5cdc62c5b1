package enginetest

// A Fleet is the toy resource.
type Fleet struct {
	Name        string            `json:"name"`
	SelfLink    string            `json:"selfLink"`
	Fingerprint string            `json:"fingerprint"`
	Motto       string            `json:"motto"`
	Size        int64             `json:"size"`
	Speed       float64           `json:"speed"`
	Mode        string            `json:"mode"`
	Port        string            `json:"port"`
	Pause       string            `json:"pause"`
	Version     string            `json:"version"`
	Seed        string            `json:"seed"`
	Owner       string            `json:"owner"`
	Guard       string            `json:"guard"`
	Armed       bool              `json:"armed"`
	Route       []string          `json:"route"`
	Flags       []string          `json:"flags"`
	Labels      map[string]string `json:"labels"`
	Notes       map[string]string `json:"notes"`
	Ships       []*Ship           `json:"ships"`
	Masts       []*Mast           `json:"masts"`
	Crates      []*Mast           `json:"crates"`
	Docks       []*Dock           `json:"docks"`
	Watches     []*Watch          `json:"watches"`
	Engine      *Engine           `json:"engine"`
	Hull        *Hull             `json:"hull"`
	Keel        *Tank             `json:"keel"`
	Vault       *Tank             `json:"vault"`
	Radio       *Radio            `json:"radio"`
	Beacon      *Beacon           `json:"beacon"`
	Timeout     *Span             `json:"timeout"`
	Deck        *Deck             `json:"deck"`

	ForceSendFields, NullFields []string
}

// A Ship is an item of a keyed list. Its radar is newer than the Spec.
type Ship struct {
	Radar  map[string]string `json:"radar"`
	ID     string            `json:"id"`
	Name   string            `json:"name"`
	Crew   int64             `json:"crew"`
	Load   float64           `json:"load"`
	Rig    string            `json:"rig"`
	Sails  int64             `json:"sails"`
	Oars   int64             `json:"oars"`
	Berth  int64             `json:"berth"`
	Anchor string            `json:"anchor"`
	Chain  int64             `json:"chain"`
	Code   string            `json:"code"`
	Engine *Engine           `json:"engine"`
	Masts  []*Mast           `json:"masts"`
	Boats  []*Boat           `json:"boats"`

	ForceSendFields, NullFields []string
}

// A Boat has a key of several fields, one of which can be a lost zero.
type Boat struct {
	Color string   `json:"color"`
	Marks []*Mark  `json:"marks"`
	Tags  []string `json:"tags"`
	Seats int64    `json:"seats"`

	ForceSendFields, NullFields []string
}

// A Mark is a part of a key.
type Mark struct {
	Text  string  `json:"text"`
	Depth int64   `json:"depth"`
	Scale float64 `json:"scale"`
	Lit   bool    `json:"lit"`
	Tank  *Tank   `json:"tank"`

	ForceSendFields, NullFields []string
}

// A Mast is an item of a list that is replaced whole. Its wood is newer than the Spec.
type Mast struct {
	Wood   string `json:"wood"`
	Name   string `json:"name"`
	Height int64  `json:"height"`
	Code   string `json:"code"`

	ForceSendFields, NullFields []string
}

// A Dock stands for each of its keys.
type Dock struct {
	Keys []string `json:"keys"`
	Fee  int64    `json:"fee"`

	ForceSendFields, NullFields []string
}

// A Watch is an item of a list that its own hooks find and arrange.
type Watch struct {
	Duty string `json:"duty"`
	Rank int64  `json:"rank"`
	Post string `json:"post"`

	ForceSendFields, NullFields []string
}

// An Engine has the zeros that can be lost, and the fields that others forbid.
type Engine struct {
	Fuel     string `json:"fuel"`
	Stokers  int64  `json:"stokers"`
	Spare    int64  `json:"spare"`
	Governor bool   `json:"governor"`
	Trim     int64  `json:"trim"`
	Slack    int64  `json:"slack"`
	Gears    int64  `json:"gears"`
	Boost    int64  `json:"boost"`
	Vents    int64  `json:"vents"`
	Muffled  bool   `json:"muffled"`
	Note     string `json:"note"`
	Tank     *Tank  `json:"tank"`

	ForceSendFields, NullFields []string
}

// A Tank is a plain block. Its lining is newer than the Spec.
type Tank struct {
	Lining string `json:"lining"`
	Litres int64  `json:"litres"`
	Grade  string `json:"grade"`

	ForceSendFields, NullFields []string
}

// A Hull has fields that an update cannot change.
type Hull struct {
	Paint    string `json:"paint"`
	Steel    string `json:"steel"`
	Surveyor string `json:"surveyor"`
	Inner    *Inner `json:"inner"`

	ForceSendFields, NullFields []string
}

// An Inner has an immutable field two levels down.
type Inner struct {
	Ribs int64  `json:"ribs"`
	Coat string `json:"coat"`

	ForceSendFields, NullFields []string
}

// A Radio is cleared by member, and has the secrets.
type Radio struct {
	On      bool     `json:"on"`
	Band    string   `json:"band"`
	Token   string   `json:"token"`
	Pins    []string `json:"pins"`
	Squelch int64    `json:"squelch"`

	ForceSendFields, NullFields []string
}

// A Beacon means something even when it is empty.
type Beacon struct {
	Color   string `json:"color"`
	Range   int64  `json:"range"`
	Flashes int64  `json:"flashes"`

	ForceSendFields, NullFields []string
}

// A Span is one value.
type Span struct {
	Seconds int64 `json:"seconds,string"`
	Nanos   int64 `json:"nanos"`

	ForceSendFields, NullFields []string
}

// A Deck is a block whose fields go on the wire one by one.
type Deck struct {
	Name   string  `json:"name"`
	Open   bool    `json:"open"`
	Engine *Engine `json:"engine"`
	Beacon *Beacon `json:"beacon"`

	ForceSendFields, NullFields []string
}
