package enginetest

import "encoding/json"

// An Enum is any enum of the Spec.
type Enum string

// Spec is the desired state of a [Fleet].
type Spec struct {
	Name    *string           `json:"name,omitzero"`
	Motto   *string           `json:"motto,omitzero"`
	Size    *int64            `json:"size,omitzero"`
	Speed   *float64          `json:"speed,omitzero" api:"float"`
	Mode    Enum              `json:"mode,omitzero"`
	Port    *string           `json:"port,omitzero"`
	Pause   *string           `json:"pause,omitzero" api:"duration"`
	Version *string           `json:"version,omitzero"`
	Seed    *string           `json:"seed,omitzero"`
	Owner   *string           `json:"owner,omitzero"`
	Guard   *string           `json:"guard,omitzero"`
	Armed   *bool             `json:"armed,omitzero"`
	Route   []string          `json:"route,omitzero"`
	Flags   []string          `json:"flags,omitzero"`
	Labels  map[string]string `json:"labels,omitzero"`
	Notes   map[string]string `json:"notes,omitzero"`
	Ships   []ShipSpec        `json:"ships,omitzero"`
	Masts   []MastSpec        `json:"masts,omitzero"`
	Crates  []MastSpec        `json:"crates,omitzero"`
	Docks   []DockSpec        `json:"docks,omitzero"`
	Watches []WatchSpec       `json:"watches,omitzero"`
	Engine  *EngineSpec       `json:"engine,omitzero"`
	Hull    *HullSpec         `json:"hull,omitzero"`
	Keel    *TankSpec         `json:"keel,omitzero"`
	Vault   *TankSpec         `json:"vault,omitzero"`
	Radio   *RadioSpec        `json:"radio,omitzero"`
	Beacon  *BeaconSpec       `json:"beacon,omitzero"`
	Timeout *SpanSpec         `json:"timeout,omitzero"`
	Deck    *DeckSpec         `json:"deck,omitzero"`
	Clear   []string          `json:"clear,omitzero" api:"-"`
}

// ShipSpec is the desired state of a [Ship].
type ShipSpec struct {
	Name   *string                    `json:"name,omitzero"`
	Crew   *int64                     `json:"crew,omitzero"`
	Load   *float64                   `json:"load,omitzero" api:"float"`
	Rig    Enum                       `json:"rig,omitzero"`
	Sails  *int64                     `json:"sails,omitzero"`
	Oars   *int64                     `json:"oars,omitzero"`
	Berth  *int64                     `json:"berth,omitzero"`
	Anchor *string                    `json:"anchor,omitzero"`
	Chain  *int64                     `json:"chain,omitzero"`
	Code   *string                    `json:"code,omitzero"`
	Engine *EngineSpec                `json:"engine,omitzero"`
	Masts  []MastSpec                 `json:"masts,omitzero"`
	Boats  []BoatSpec                 `json:"boats,omitzero"`
	Remove bool                       `json:"remove,omitzero" api:"-"`
	Clear  []string                   `json:"clear,omitzero" api:"-"`
	Held   map[string]json.RawMessage `json:"held,omitzero" api:"-"`
}

// BoatSpec is the desired state of a [Boat].
type BoatSpec struct {
	Color  Enum       `json:"color,omitzero"`
	Marks  []MarkSpec `json:"marks,omitzero"`
	Tags   []string   `json:"tags,omitzero"`
	Seats  *int64     `json:"seats,omitzero"`
	Remove bool       `json:"remove,omitzero" api:"-"`
	Clear  []string   `json:"clear,omitzero" api:"-"`
}

// MarkSpec is the desired state of a [Mark].
type MarkSpec struct {
	Text  *string   `json:"text,omitzero"`
	Depth *int64    `json:"depth,omitzero"`
	Scale *float64  `json:"scale,omitzero" api:"float"`
	Lit   *bool     `json:"lit,omitzero"`
	Tank  *TankSpec `json:"tank,omitzero"`
	Clear []string  `json:"clear,omitzero" api:"-"`
}

// MastSpec is the desired state of a [Mast].
type MastSpec struct {
	Name   *string                    `json:"name,omitzero"`
	Height *int64                     `json:"height,omitzero"`
	Code   *string                    `json:"code,omitzero"`
	Clear  []string                   `json:"clear,omitzero" api:"-"`
	Held   map[string]json.RawMessage `json:"held,omitzero" api:"-"`
}

// DockSpec is the desired state of a [Dock].
type DockSpec struct {
	Keys   []string `json:"keys,omitzero"`
	Fee    *int64   `json:"fee,omitzero"`
	Remove bool     `json:"remove,omitzero" api:"-"`
	Clear  []string `json:"clear,omitzero" api:"-"`
}

// WatchSpec is the desired state of a [Watch].
type WatchSpec struct {
	Duty   *string  `json:"duty,omitzero"`
	Rank   *int64   `json:"rank,omitzero"`
	Post   *string  `json:"post,omitzero"`
	Remove bool     `json:"remove,omitzero" api:"-"`
	Clear  []string `json:"clear,omitzero" api:"-"`
}

// EngineSpec is the desired state of an [Engine].
type EngineSpec struct {
	Fuel     Enum                       `json:"fuel,omitzero"`
	Stokers  *int64                     `json:"stokers,omitzero"`
	Spare    *int64                     `json:"spare,omitzero"`
	Governor *bool                      `json:"governor,omitzero"`
	Trim     *int64                     `json:"trim,omitzero"`
	Slack    *int64                     `json:"slack,omitzero"`
	Gears    *int64                     `json:"gears,omitzero"`
	Boost    *int64                     `json:"boost,omitzero"`
	Vents    *int64                     `json:"vents,omitzero"`
	Muffled  *bool                      `json:"muffled,omitzero"`
	Note     *string                    `json:"note,omitzero"`
	Tank     *TankSpec                  `json:"tank,omitzero"`
	Clear    []string                   `json:"clear,omitzero" api:"-"`
	Held     map[string]json.RawMessage `json:"held,omitzero" api:"-"`
}

// TankSpec is the desired state of a [Tank].
type TankSpec struct {
	Litres *int64   `json:"litres,omitzero"`
	Grade  *string  `json:"grade,omitzero"`
	Clear  []string `json:"clear,omitzero" api:"-"`
}

// HullSpec is the desired state of a [Hull].
type HullSpec struct {
	Paint    *string    `json:"paint,omitzero"`
	Steel    *string    `json:"steel,omitzero"`
	Surveyor *string    `json:"surveyor,omitzero"`
	Inner    *InnerSpec `json:"inner,omitzero"`
	Clear    []string   `json:"clear,omitzero" api:"-"`
}

// InnerSpec is the desired state of an [Inner].
type InnerSpec struct {
	Ribs  *int64   `json:"ribs,omitzero"`
	Coat  *string  `json:"coat,omitzero"`
	Clear []string `json:"clear,omitzero" api:"-"`
}

// RadioSpec is the desired state of a [Radio].
type RadioSpec struct {
	On      *bool                      `json:"on,omitzero"`
	Band    *string                    `json:"band,omitzero"`
	Token   *string                    `json:"token,omitzero"`
	Pins    []string                   `json:"pins,omitzero"`
	Squelch *int64                     `json:"squelch,omitzero"`
	Clear   []string                   `json:"clear,omitzero" api:"-"`
	Held    map[string]json.RawMessage `json:"held,omitzero" api:"-"`
}

// BeaconSpec is the desired state of a [Beacon].
type BeaconSpec struct {
	Color   *string  `json:"color,omitzero"`
	Range   *int64   `json:"range,omitzero"`
	Flashes *int64   `json:"flashes,omitzero"`
	Clear   []string `json:"clear,omitzero" api:"-"`
}

// SpanSpec is the desired state of a [Span].
type SpanSpec struct {
	Seconds *int64   `json:"seconds,omitzero"`
	Nanos   *int64   `json:"nanos,omitzero"`
	Clear   []string `json:"clear,omitzero" api:"-"`
}

// DeckSpec is the desired state of a [Deck].
type DeckSpec struct {
	Name   *string     `json:"name,omitzero"`
	Open   *bool       `json:"open,omitzero"`
	Engine *EngineSpec `json:"engine,omitzero"`
	Beacon *BeaconSpec `json:"beacon,omitzero"`
	Clear  []string    `json:"clear,omitzero" api:"-"`
}
