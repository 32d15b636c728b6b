// Each script that loads on demand imports this. The bundler then keeps all that they share with
// main.tsx in one file, and not in a dozen, each of which would cost a slow line a round trip.
import "../kit/files";
import "./Shell";
import "./views";
