#include "cli/explorer/server.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <httplib.h>

#include <thread>

#include "cli/explorer/api.h"
#include "query/showcase.h"

namespace hearsay {
std::vector<SourceFile> explorer_files();
}

namespace hearsay::cli::explorer {
namespace {

constexpr std::size_t largest_request_bytes = std::size_t{4} << 20U;
constexpr std::size_t request_threads = 32;  // A connection that is kept alive holds one.

struct Route {
  const char* path;
  std::string (*answer)(const Call&);
};

constexpr auto routes = std::to_array<Route>({
    {"/api/histories", answer_histories},
    {"/api/world", answer_world},
    {"/api/search", answer_search},
    {"/api/diff", answer_diff},
    {"/api/entity", answer_entity},
    {"/api/life", answer_life},
    {"/api/mind", answer_mind},
    {"/api/events", answer_events},
    {"/api/event", answer_event},
    {"/api/links", answer_links},
    {"/api/spread", answer_spread},
    {"/api/best", answer_best_story},
    {"/api/check", answer_check},
    {"/api/sift", answer_sift},
    {"/api/tale", answer_tale},
    {"/api/cancel", answer_cancel},
    {"/api/export", answer_export},
});

bool is_loopback(std::string_view host) { return host == "localhost" || host == "127.0.0.1" || host == "::1"; }

bool is_numeric(const std::string& host) {
  in6_addr ignored{};
  return inet_pton(AF_INET, host.c_str(), &ignored) == 1 || inet_pton(AF_INET6, host.c_str(), &ignored) == 1;
}

// A page elsewhere can point a name of its own at this machine, but the request then carries that name.
bool is_own_host(std::string_view header, const Address& address) {
  const std::string host{header.starts_with('[') ? header.substr(1, header.find(']') - 1)
                                                 : header.substr(0, header.find(':'))};
  return is_loopback(host) || host == address.host || (!is_loopback(address.host) && is_numeric(host));
}

bool is_from_own_page(const httplib::Request& request, const Address& address) {
  const std::string host = request.get_header_value("Host");
  const bool has_foreign_origin =
      request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host;
  // An image or a script on another site sends no Origin.
  const bool is_embedded =
      request.path.starts_with("/api/") && request.get_header_value("Sec-Fetch-Site").ends_with("-site");
  return is_own_host(host, address) && !has_foreign_origin && !is_embedded;
}

// cpp-httplib holds a body to the limit only by its Content-Length.
bool states_its_size(const httplib::Request& request) {
  const bool is_bodiless = request.method == "GET" || request.method == "HEAD";
  return (is_bodiless || request.has_header("Content-Length")) && !request.has_header("Transfer-Encoding") &&
         !request.has_header("Content-Encoding");
}

// The page shows this error in place of its answer.
void refuse(httplib::Response& response, const Error& error) {
  response.set_header("Hearsay-Error", "1");
  response.set_content(error_as_json(error), "application/json");
}

void guard(httplib::Server& server, const Address& address) {
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_payload_max_length(largest_request_bytes);
  server.set_error_handler([](const httplib::Request& /*request*/, httplib::Response& response) {
    if (constexpr int payload_too_large = 413; response.status == payload_too_large) {
      refuse(response, Error{fmt::format("the request is over the limit of {} MiB", largest_request_bytes >> 20U)});
    }
  });
  server.set_pre_routing_handler([&address](const httplib::Request& request, httplib::Response& response) {
    // cpp-httplib would compress with Brotli at its slowest, and has no other switch for that.
    const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
    if (is_from_own_page(request, address) && states_its_size(request)) {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    response.status = 403;
    response.set_content("The explorer answers only its own pages.\n", "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  });
}

void add_pages(httplib::Server& server) {
  for (SourceFile& file : explorer_files()) {
    const std::string extension = file.name.substr(file.name.find('.') + 1);
    const std::string type = fmt::format("text/{}; charset=utf-8", extension == "js" ? "javascript" : extension);
    server.Get(extension == "html" ? "/" : "/" + file.name,
               [type, text = std::move(file.text)](const httplib::Request& /*request*/, httplib::Response& response) {
                 response.set_content(text, type);
               });
  }
}

// A question that has no answer is no failure of HTTP, so its error goes to the page in an ordinary reply.
void add_routes(httplib::Server& server, std::deque<Archive>& archives, Tickets& tickets) {
  for (const Route& route : routes) {
    const auto handle = [&](const httplib::Request& request, httplib::Response& response) {
      Arguments arguments;
      for (const auto& [name, value] : request.params) {
        if (!value.empty()) {
          arguments.add(name, value);
        }
      }
      try {
        response.set_content(route.answer({archives, tickets, arguments, request.body}),
                             route.answer == answer_export ? "application/octet-stream" : "application/json");
      } catch (const Error& error) {
        refuse(response, error);
      } catch (const std::exception& error) {
        refuse(response, Error{error.what()});
      }
    };
    server.Get(route.path, handle);
    server.Post(route.path, handle);
  }
}

int bind_to(httplib::Server& server, const Address& address) {
  // The library's default lets two servers share one port, and so answer for each other's histories.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const int port = address.port == 0 ? server.bind_to_any_port(address.host) : address.port;
  if (port < 0 || (address.port != 0 && !server.bind_to_port(address.host, port))) {
    throw Error{fmt::format("cannot listen on port {} of {}", address.port, address.host),
                "give another --port, or 0 for any that is free"};
  }
  return port;
}

// Finds the front page's stories before anyone asks for them.
void look_ahead(std::deque<Archive>& archives, Tickets& tickets) {
  try {
    answer_histories({archives, tickets, {}, {}});
    for (const std::string& pattern : sift::story_patterns(archives.front().library())) {
      Arguments arguments;
      arguments.add("pattern", pattern);
      answer_best_story({archives, tickets, arguments, {}});
    }
  } catch (const std::exception&) {
    return;  // The page that asks will be told.
  }
}

}  // namespace

void serve(std::deque<Archive>& archives, const Address& address, const std::atomic<bool>& stop,
           const std::function<void(const std::string& url)>& on_ready) {
  Tickets tickets;
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool{request_threads}; };
  server.set_tcp_nodelay(true).set_keep_alive_timeout(1).set_keep_alive_max_count(1'000);
  guard(server, address);
  add_pages(server);
  add_routes(server, archives, tickets);
  const int port = bind_to(server, address);
  on_ready(fmt::format("http://{}:{}/",
                       address.host.find(':') == std::string::npos ? address.host : "[" + address.host + "]", port));

  const std::jthread scout{[&] { look_ahead(archives, tickets); }};
  // A signal handler may only set a flag, so something has to watch it.
  const std::jthread watcher{[&](const std::stop_token& served) {
    while (!served.stop_requested()) {
      if (stop) {
        tickets.close();
        server.stop();
      }
      std::this_thread::sleep_for(std::chrono::milliseconds{50});
    }
  }};
  server.listen_after_bind();
  tickets.close();
}

}  // namespace hearsay::cli::explorer
