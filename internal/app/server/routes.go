package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/taquin/taquin/internal/app/api"
)

const (
	apiRoot   = "/api/v1"
	jsonType  = "application/json"
	jsonLines = "application/x-ndjson"
)

// The schemas of the fields that take two types.
type (
	textOrList   struct{}
	textOrNumber struct{}
	textOrObject struct{}
)

func (textOrList) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeArray, Items: &huma.Schema{}}}}
}

func (textOrNumber) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeInteger}, {Type: huma.TypeString}}}
}

func (textOrObject) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeObject}}}
}

// addAPI serves the routes, and the OpenAPI document that describes them.
func (s *Server) addAPI(mux *http.ServeMux, routes []api.Route) {
	config := huma.DefaultConfig("taquin", "1")
	config.Info.Description = "Solve, check, verify and deal sliding-tile puzzles."
	config.OpenAPIPath = apiRoot + "/openapi"
	// The viewer of the document would load from another site, and links to
	// schemas would add a field that the command line's answers lack.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[api.Written](), reflect.TypeFor[textOrList]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[api.Scalar](), reflect.TypeFor[textOrNumber]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[api.Pieces](), reflect.TypeFor[textOrObject]())
	router := humago.New(mux, config)
	for _, route := range routes {
		s.addRoute(router, route)
	}
}

// addRoute takes a body for JSON whatever its Content-Type, since curl -d and fetch send others
// by default. Forms on other sites can send those too, but the guard knows them by their Origin.
func (s *Server) addRoute(router huma.API, route api.Route) {
	document, path := router.OpenAPI(), apiRoot+"/"+route.Name
	content := func(kind string, of reflect.Type) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{kind: {Schema: document.Components.Schemas.Schema(of, true, "")}}
	}
	answer := &huma.Response{Description: "OK", Content: content(jsonType, route.Answer)}
	if route.Streams {
		answer = &huma.Response{Description: "One JSON object a line.", Content: content(jsonLines, route.Answer)}
	}
	huma.Register(router, huma.Operation{
		Method: http.MethodPost, Path: path, Summary: route.Summary, OperationID: strings.ReplaceAll(route.Name, "/", "-"),
		MaxBodyBytes: api.MaxBody, BodyReadTimeout: bodyTime,
		Responses: map[string]*huma.Response{strconv.Itoa(http.StatusOK): answer},
		Errors: []int{
			http.StatusBadRequest, http.StatusForbidden, http.StatusRequestTimeout, http.StatusRequestEntityTooLarge,
			http.StatusUnprocessableEntity, http.StatusTooManyRequests, http.StatusServiceUnavailable,
		},
	}, func(ctx context.Context, in *struct{ RawBody []byte }) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(c huma.Context) {
			_, w := humago.Unwrap(c)
			s.respond(ctx, w, route, in.RawBody)
		}}, nil
	})
	// The route reads the body itself, so huma learns its schema only now, for the document.
	document.Paths[path].Post.RequestBody.Content = content(jsonType, route.Request)
}

func (s *Server) respond(ctx context.Context, w http.ResponseWriter, route api.Route, request []byte) {
	w.Header().Set("Content-Type", jsonType)
	if route.Streams {
		w.Header().Set("Content-Type", jsonLines)
		w.Header().Set("X-Accel-Buffering", "no") // asks a proxy to pass each line on
	}
	begun := false
	problem := route.Handle(ctx, request, time.Now(), func(answer any) {
		if json.NewEncoder(w).Encode(answer) == nil && route.Streams { // fails only if the client left
			_ = http.NewResponseController(w).Flush()
		}
		begun = true
	})
	if problem != nil && problem.Bug() != nil && s.warn != nil {
		s.warn(fmt.Errorf("a request to %s failed: %w", route.Name, problem.Bug()))
	}
	if problem == nil || begun {
		return
	}
	refuseWith(w, problem)
}

// admit refuses a request before its body is read, if there is no memory for that.
func (s *Server) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		length := r.ContentLength
		if length < 0 || length > api.MaxBody {
			length = api.MaxBody
		}
		claim, problem := s.lanes.ClaimBody(length)
		if problem != nil {
			refuseWith(w, problem)
			return
		}
		defer claim.Release()
		next.ServeHTTP(w, r)
	})
}

func refuseWith(w http.ResponseWriter, problem *api.Problem) {
	if problem.Temporary() {
		w.Header().Set("Retry-After", "1")
	}
	var places []error
	if problem.Field != "" {
		places = append(places, &huma.ErrorDetail{Message: problem.Message, Location: "body." + problem.Field})
	}
	refuse(w, problem.Status, problem.Detail, places...)
}

// refuse answers in the form of huma's own errors.
func refuse(w http.ResponseWriter, status int, detail string, places ...error) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, detail, places...)) // fails only if the client left
}
