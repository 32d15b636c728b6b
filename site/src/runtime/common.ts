// main.tsx and each script that loads on demand import this. The bundler then keeps all that they
// share in one file, and not in a dozen, each of which would cost a slow line a round trip.
import "../kit/files";
import "./Shell";
import "./views";
